"""Every tour from one start, in the order that is quickest.

Once the prefix and its deductions leave few squares that lack an edge, those become the nodes of a
small graph, whose cycles are the tours. With a symmetry a node is a square and all of its images.
Where the tour turns back or may end, an edge leads to one more node, the *hub*.
"""

cimport cython
from libc.string cimport memset

from ..bits cimport bit, count_ones, ensure, lowest_bit, u8, u32, u64, without_lowest
from ..engine cimport FOUND, RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport MoveSet, Vertex, count_moves
from ..propagate.edges cimport undecided
from ..search.pruned cimport PrunedSearch
from .base cimport Listing
from .joining cimport NODES, Join, Joining, add_root, next_cycle

cdef extern from *:
    "KT_DISPATCH(kt_play)"
    void play_best "kt_play_best"(void* listing) noexcept nogil

cdef enum:
    HUB = NODES - 1
    MOST_COPIES = 4
    BURST = 1 << 16  # joins

cdef struct Orbit:
    Vertex members[2 * MOST_COPIES]  # each the image of the last, twice round
    u32 slots[2 * MOST_COPIES]       # in `links`, for the last edge that each takes


@cython.final
cdef class UnorderedListing(Listing):
    """For a goal without clues."""

    cdef u32 copies        # of the quotient in the board: 1, 2 or 4
    cdef Vertex* image     # by vertex; NULL without a symmetry
    cdef u32 pivot_counts, most_nodes
    cdef Vertex* links     # two a vertex: its neighbours on the tour, or 0
    cdef u8* number        # by vertex: its node, times MOST_COPIES, plus which member it is
    cdef Orbit orbits[NODES]
    cdef u8 twists[NODES][NODES]  # bit n: an edge leads from each member to the one n further on
    cdef Joining joining
    cdef u32 lap_joins     # the joins of a cycle that is one lap of a loop; 0 if none is
    cdef u64 kept_parallel  # the joins of the trail whose nodes have several edges
    cdef u64 parallel      # the same, until all of those have been taken
    cdef u8 untried_twists[NODES]  # by join, with the one in use
    cdef u32 lap           # the squares of the tour in hand from which the others follow
    cdef bint has_tour

    def __init__(self, Goal goal, options, edge):
        Listing.__init__(self, goal, options, edge)
        self.copies, self.joining.top, self.most_nodes = 1, -1, HUB
        if goal.graph.has_halves:  # which the prefix's 2-factor keeps apart, and degrees do not
            self.most_nodes = min(max(<long>goal.graph.size // 2, 40), HUB)
        if goal.symmetry is not None:
            self.copies, self.image = self.factor.copies + 1, self.factor.image
            self.pivot_counts = self.factor.pivot_counts
        self.links = <Vertex*>self.zeroed(goal.graph.room, 2 * sizeof(Vertex))
        self.number = <u8*>self.zeroed(goal.graph.room, 1)

    cdef bint is_long_enough(self) noexcept nogil:
        """The first move gives the direction."""
        cdef u32 nodes = 0
        cdef Vertex vertex
        if self.depth < 2 or self.graph.size - self.factor.now.joins > HUB * self.copies:
            return False
        for vertex in range(self.graph.first, self.graph.stop):
            nodes += self.is_first_of_open_orbit(vertex)
        return nodes <= self.most_nodes

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Outcome outcome
        if self.joining.top < 0 and not self.parallel:
            outcome = PrunedSearch.explore(self, limit)
            if outcome != FOUND:
                return outcome
            if not self.open_endgame():
                self.lap = self.graph.size
                follow_links(self)
                return FOUND
        return FOUND if self.has_another_soon() else RUNNING

    cdef bint has_another_soon(self) except -1 nogil:
        play_best(<void*>self)
        return self.has_tour

    cdef void leave_endgame(self) noexcept:
        self.joining.top, self.parallel = -1, 0

    cdef inline int lacking(self, Vertex vertex) noexcept nogil:
        return self.factor.nodes[vertex].need - count_moves(self.factor.nodes[vertex].forced)

    cdef inline Vertex next_image(self, Vertex vertex) noexcept nogil:
        return self.image[vertex] if self.image else vertex

    cdef inline bint is_fixed(self, Vertex vertex) noexcept nogil:
        return self.image and self.image[vertex] == vertex

    cdef bint is_first_of_open_orbit(self, Vertex vertex) noexcept nogil:
        cdef Vertex member = vertex
        for _ in range(self.copies - 1):
            member = self.image[member]
            if member < vertex:
                return False
        return self.lacking(vertex) > 0

    cdef bint open_endgame(self) noexcept nogil:
        """False if all edges are forced."""
        cdef u32 count = 0, node
        cdef Vertex vertex
        for vertex in range(self.graph.first, self.graph.stop):
            self.link_forced_edges(vertex)
            if self.is_first_of_open_orbit(vertex):
                self.add_orbit(count, vertex)
                count += 1
        memset(self.twists, 0, sizeof(self.twists))
        memset(self.joining.neighbours, 0, sizeof(self.joining.neighbours))
        for node in range(count):
            self.add_edges(node)
        if count:
            self.add_roots(count)
        return count

    cdef void link_forced_edges(self, Vertex vertex) noexcept nogil:
        cdef MoveSet forced = self.factor.nodes[vertex].forced
        cdef int slot
        for slot in reversed(range(2)):
            self.links[2 * <size_t>vertex + slot] = (
                self.graph.neighbour(vertex, lowest_bit(forced)) if forced else 0
            )
            forced = without_lowest(forced)

    cdef void add_orbit(self, u32 node, Vertex vertex) noexcept nogil:
        """A square that stays put has an edge and its image, and so is a tip from the outset."""
        cdef Orbit* orbit = self.orbits + node
        cdef u32 copy
        ensure(node < HUB)
        for copy in range(2 * self.copies):
            orbit.members[copy] = vertex
            orbit.slots[copy] = 2 * vertex + (copy % 2 if self.is_fixed(vertex) else 0)
            self.number[vertex] = node * MOST_COPIES + copy % self.copies
            vertex = self.next_image(vertex)

    cdef void add_edges(self, u32 node) noexcept nogil:
        cdef Vertex vertex = self.orbits[node].members[0], target
        cdef MoveSet moves = undecided(self.factor, vertex)
        cdef u32 other
        if self.factor.nodes[vertex].need == 2 and self.factor.now.spare[self.graph.colour(vertex)]:
            self.add_edge(node, HUB, 0)
        while moves:
            target, moves = self.graph.neighbour(vertex, lowest_bit(moves)), without_lowest(moves)
            other = self.number[target] // MOST_COPIES
            if other == node:
                self.add_edge(node, HUB, 0)
            elif self.is_fixed(vertex) or self.is_fixed(target):  # whose twists are all one
                self.add_edge(node, other, 0)
            else:
                self.add_edge(node, other, self.number[target] % MOST_COPIES)

    cdef void add_edge(self, u32 node, u32 other, u32 twist) noexcept nogil:
        self.twists[node][other] |= 1 << twist
        self.twists[other][node] |= 1 << (self.copies - twist) % self.copies
        self.joining.neighbours[node] |= bit(other)
        self.joining.neighbours[other] |= bit(node)

    cdef void add_roots(self, u32 count) noexcept nogil:
        """A path that turns back, or that comes from the start, has the hub for its other tip."""
        cdef u8 mate[NODES]
        cdef u64 open = bit(count) - 1, tips = 0, loose = 0
        cdef Vertex vertex, partner
        cdef u32 node, other
        for node in range(<u32>NODES):
            mate[node] = node
        for node in range(count):
            vertex = self.orbits[node].members[0]
            if self.lacking(vertex) == 1 or self.is_fixed(vertex):
                partner = self.factor.nodes[vertex].partner
                mate[node] = self.number[partner] // MOST_COPIES if self.lacking(partner) else node
                tips |= bit(node)
                loose |= <u64>(mate[node] == node) << node
        self.joining.uncounted = bit(HUB)
        self.lap_joins = 0 if loose else count - count_ones(tips) // 2
        if loose:
            loose |= 0 if without_lowest(loose) else bit(HUB)
            node, other = lowest_bit(loose), lowest_bit(without_lowest(loose))
            mate[node], mate[other] = other, node
            if loose == bit(node) | bit(other):
                add_root(&self.joining, open | loose, tips | loose, mate)
            return
        if not self.image or self.pivot_counts & 1:
            add_root(&self.joining, open, tips, mate)
        if self.pivot_counts & 1 << 2:
            add_root(&self.joining, open | bit(HUB), tips, mate)


cdef inline void play "kt_play"(void* job) noexcept nogil:
    # A constant argument gives each number of copies loops of its own.
    if (<UnorderedListing>job).copies == 1:
        play_with(<UnorderedListing>job, 1)
    elif (<UnorderedListing>job).copies == 2:
        play_with(<UnorderedListing>job, 2)
    else:
        play_with(<UnorderedListing>job, 4)


cdef inline void play_with(UnorderedListing listing, u32 copies) noexcept nogil:
    """Go on to the next tour, the endgame's end, or the end of a burst."""
    cdef Joining* joining = &listing.joining
    listing.has_tour, joining.work = False, 0
    while not listing.has_tour:
        if not (copies > 1 and next_twists(listing, copies)):
            if not next_cycle(joining, BURST):
                break
            link_new_joins(listing, copies)
        listing.has_tour = follow_links(listing)
    listing.nodes += joining.work


cdef inline void link_new_joins(UnorderedListing listing, u32 copies) noexcept nogil:
    cdef Joining* joining = &listing.joining
    cdef u32 index
    cdef u8 twists
    cdef Join join
    listing.kept_parallel &= bit(joining.unchanged) - 1
    for index in range(joining.unchanged, joining.length):
        join = joining.trail[index]
        twists = listing.twists[join.one][join.other] if copies > 1 else 1
        if copies > 1:
            listing.untried_twists[index] = twists
            listing.kept_parallel |= <u64>(without_lowest(twists) != 0) << index
        link(listing, join, lowest_bit(twists), copies)
    joining.unchanged, listing.parallel = joining.length, listing.kept_parallel
    # The hub makes a cycle one edge longer.
    if copies > 1 and joining.length == listing.lap_joins:
        listing.lap = listing.graph.size // copies
    else:
        listing.lap = listing.graph.size


cdef inline bint next_twists(UnorderedListing listing, u32 copies) noexcept nogil:
    """Take the same cycle over other parallel edges, as an odometer counts."""
    cdef u64 rest = listing.parallel
    cdef u32 index
    cdef u8 later
    cdef Join join
    while rest:
        index, rest = lowest_bit(rest), without_lowest(rest)
        join, later = listing.joining.trail[index], without_lowest(listing.untried_twists[index])
        listing.untried_twists[index] = later or listing.twists[join.one][join.other]
        link(listing, join, lowest_bit(listing.untried_twists[index]), copies)
        if later:
            return True
    listing.parallel = 0
    return False


cdef inline void link(UnorderedListing listing, Join join, u32 twist, u32 copies) noexcept nogil:
    """Lay an edge and its images on the board."""
    cdef const Orbit* one = listing.orbits + join.one
    cdef const Orbit* other = listing.orbits + join.other
    cdef Vertex* ours = listing.links + join.one_was_bare
    cdef Vertex* theirs = listing.links + join.other_was_bare
    cdef u32 copy
    if join.other == HUB:  # it is never the first, since it is never branched on
        for copy in range(copies):
            ours[one.slots[copy]] = one.members[copy + 1] if copies > 1 else 0
        return
    for copy in range(copies):
        ours[one.slots[copy]] = other.members[copy + twist]
        theirs[other.slots[copy + twist]] = one.members[copy]


cdef inline bint follow_links(UnorderedListing listing) noexcept nogil:
    """Write the tour after its prefix. False if the laps make several loops."""
    cdef const Vertex* links = listing.links
    cdef const Vertex* image = listing.image
    cdef Vertex* path = listing.path
    cdef size_t step, lap = listing.lap, size = listing.graph.size
    cdef size_t before = path[listing.depth - 2], vertex = path[listing.depth - 1]
    for step in range(listing.depth, min(lap + 1, size)):
        before, vertex = vertex, links[2 * vertex] ^ before ^ links[2 * vertex + 1]
        path[step] = vertex
    if lap < size:
        if vertex == image[path[0]]:
            for step in range(lap, size):
                path[step] = image[path[step - lap]]
        elif image[vertex] == path[0]:  # a quarter-turn the other way
            for step in range(lap):
                path[step + 3 * lap] = image[path[step]]
                path[step + 2 * lap] = image[path[step + 3 * lap]]
                path[step + lap] = image[path[step + 2 * lap]]
        else:
            return False
    listing.nodes += size - listing.depth
    return True
