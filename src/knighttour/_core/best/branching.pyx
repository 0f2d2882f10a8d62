"""Branch and bound over the edges of a network, which proves the least cost of a small board.

It takes or bans an edge at the vertex with the fewest to spare. What the other vertices must still
pay, each for its cheapest edges, bounds a branch.
"""

from libc.stdint cimport INT32_MAX
from libc.stdlib cimport abs
from libc.string cimport memcpy

from ..bits cimport i32, i64, u8, u64
from ..watch cimport Watch
from .network cimport (
    NO_ARC, Arc, Improver, Layout, Links, Network, closing_price, count_links, is_end, lay, lift,
)

cdef enum:
    WATCHED_WORK = 100000

cdef struct Outlook:
    # Of one vertex.
    i32 arc      # the cheapest that it may take
    int choices
    i32 halves   # of a unit of cost, that it is sure to add


cdef class Branching(Improver):
    def __init__(self, Network network):
        """It looks for better than what is drawn."""
        cdef Layout drawn = network.bare_layout(self)
        self.begin(network)
        network.lay_drawn(&drawn)
        self.first_cost = whole_cost(self, &drawn)
        self.is_one_piece, self.most = True, self.first_cost - 1

    cdef int begin(self, Network network) except -1:
        cdef i32 vertex, arc
        self.network, self.layout = network, network.bare_layout(self)
        self.free_ends, self.pieces = network.free_ends, network.size
        self.best = <Links*>self.zeroed(network.size, sizeof(Links))
        self.far_tip = <i32*>self.zeroed(network.size + 1, sizeof(i32))
        self.lack = <u8*>self.zeroed(network.size, 1)
        self.is_banned = <u8*>self.zeroed(network.edges + 1, 1)
        for vertex in range(network.size):
            self.far_tip[vertex] = vertex
            self.lack[vertex] = 2 - count_links(network.fixed[vertex])
        for vertex in range(network.size):
            for arc in network.fixed[vertex].one, network.fixed[vertex].other:
                if arc > network.arcs[arc].back:
                    join_tips(self, vertex, network.arcs[arc].target)
        return 0

    def run(self, i64 work, Watch watch):
        """Say whether it has ruled out all but the best, within so many looks at a vertex."""
        self.work_left, self.next_look, self.watch = work, work, watch
        with nogil:
            self.search()
        return self.work_left >= 0

    cdef int search(self) except -1 nogil:
        cdef i32 vertex, chosen = -1, halves = 0, dearest = 0, arc = NO_ARC
        cdef int spare, fewest = INT32_MAX, ends = self.free_ends
        cdef Outlook outlook
        if self.work_left < self.next_look and self.watch is not None:
            with gil:
                self.next_look -= WATCHED_WORK
                self.watch.check()
        for vertex in range(self.network.size if self.work_left >= 0 else 0):
            if self.lack[vertex]:
                outlook, self.work_left = outlook_of(self, vertex), self.work_left - 1
                spare, halves = outlook.choices - self.lack[vertex], halves + outlook.halves
                ends, dearest = ends + min(spare, 0), max(dearest, outlook.halves)
                if ends < 0 or spare == -2:
                    return 0
                if spare < fewest:
                    chosen, fewest, arc = vertex, spare, outlook.arc
                if spare == 0 == self.free_ends:  # which leaves no choice
                    break
        halves = max(halves - self.free_ends * dearest, 0)  # an end may be spared its share
        if self.work_left < 0 or 2 * self.layout.cost + halves > 2 * self.most:
            return 0
        if chosen < 0:
            return self.found()
        if arc == NO_ARC:
            return search_with_end(self, chosen)
        self.search_with(arc)
        if fewest > 0 or self.free_ends:
            self.is_banned[self.layout.arcs[arc].edge] = True
            self.search()
            self.is_banned[self.layout.arcs[arc].edge] = False
        return 0

    cdef int search_with(self, i32 arc) except -1 nogil:
        cdef i32 one = self.layout.arcs[arc].source, other = self.layout.arcs[arc].target
        cdef i32 ours = self.far_tip[one], theirs = self.far_tip[other]
        lay(&self.layout, arc)
        join_tips(self, one, other)
        self.lack[one], self.lack[other] = self.lack[one] - 1, self.lack[other] - 1
        self.is_banned[self.layout.arcs[arc].edge] = True
        self.search()
        self.is_banned[self.layout.arcs[arc].edge] = False
        self.lack[one], self.lack[other] = self.lack[one] + 1, self.lack[other] + 1
        self.far_tip[ours], self.far_tip[theirs], self.pieces = one, other, self.pieces + 1
        lift(&self.layout, arc)
        return 0

    cdef int found(self) except -1 nogil:
        cdef i32 cost = whole_cost(self, &self.layout)
        if cost <= self.most:
            self.most, self.gain = cost - 1, self.first_cost - cost
            memcpy(self.best, self.layout.links, self.network.size * sizeof(Links))
        return 0


cdef int search_with_end(Branching self, i32 vertex) except -1 nogil:
    cdef i32 far = self.far_tip[vertex]
    if far == self.network.size and self.pieces > 1:
        return 0
    self.far_tip[far], self.lack[vertex], self.free_ends = self.network.size, 0, self.free_ends - 1
    self.search()
    self.far_tip[far], self.lack[vertex], self.free_ends = vertex, 1, self.free_ends + 1
    return 0


cdef inline void join_tips(Branching self, i32 one, i32 other) noexcept nogil:
    """The other may be the network's size, for an edge that dangles."""
    cdef i32 beyond = self.network.size
    cdef i32 ours = self.far_tip[one], theirs = beyond if other == beyond else self.far_tip[other]
    self.far_tip[ours], self.far_tip[theirs] = theirs, ours
    self.pieces -= other != beyond


cdef inline bint may_take(Branching self, Arc arc) noexcept nogil:
    """Only the last edge may close a loop, or join the two ends."""
    if (
        self.is_banned[arc.edge] | (self.lack[arc.target] == 0)
        | (self.layout.cost + self.layout.load[arc.edge] > self.most)
    ):
        return False
    if self.far_tip[arc.source] == arc.target:
        return self.is_one_piece and self.pieces == 1 and not self.network.free_ends
    if self.far_tip[arc.source] == self.far_tip[arc.target]:
        return self.pieces == 2 or not self.is_one_piece
    return True


cdef inline Outlook outlook_of(Branching self, i32 vertex) noexcept nogil:
    cdef const Layout* layout = &self.layout
    cdef Outlook outlook = Outlook(NO_ARC, 0, 0)
    cdef i32 arc, load, least = INT32_MAX, second = INT32_MAX
    cdef i32 held = layout.arcs[layout.links[vertex].one].heading
    cdef u64 ways[2]  # the lines that it could go along, one way and the other
    ways[0] = ways[1] = 0
    for arc in range(layout.first_arc[vertex], layout.first_arc[vertex + 1]):
        if may_take(self, layout.arcs[arc]):
            load = layout.load[layout.arcs[arc].edge]
            if load < least or layout.arcs[arc].heading == -held != 0:
                outlook.arc = arc
            least, second = min(least, load), min(second, max(least, load))
            ways[layout.arcs[arc].heading < 0] |= way_of(layout.arcs[arc].heading)
            outlook.choices += 1
    if not self.network.drawing.counts_turns:
        outlook.halves = least * (outlook.choices > 0)
        outlook.halves += second * (outlook.choices > 1 and self.lack[vertex] == 2)
    elif self.lack[vertex] == 2:
        outlook.halves = 2 * (not ways[0] & ways[1])
    elif held:
        outlook.halves = 2 * (not ways[held > 0] & way_of(held))
    return outlook


cdef inline u64 way_of(i32 heading) noexcept nogil:
    """Two that share a bit only weaken the bound."""
    return <u64>1 << abs(heading) % 64


cdef i32 whole_cost(Branching self, const Layout* layout) noexcept nogil:
    cdef i32 vertex, last = -1, first = -1
    for vertex in range(self.network.size if self.network.free_ends else 0):
        if count_links(layout.links[vertex]) == 1 and last < 0:
            last = vertex
        elif is_end(layout, vertex):
            first = vertex
    return layout.cost + (closing_price(layout, last, first) if first >= 0 else 0)
