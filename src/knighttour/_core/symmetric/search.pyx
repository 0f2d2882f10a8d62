"""Finds a symmetric 2-factor, and merges its loops by trades that are repeated on every image.

Once the edges on the axis are decided, this is the search of `merge` on the quotient graph, where
a square and its images are one vertex. One loop there may still be two on the board: then an
alternating path from a square to its own image twists them into one. Wherever a repair fails, the
search decides on an edge, which makes it complete.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..bits cimport draw_below, lowest_bit, u32, u64, without_lowest
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from ..flood cimport Flood
from ..goal cimport Goal
from ..moves cimport MoveSet, Vertex, count_moves
from ..propagate.edges cimport undecided
from ..propagate.merge cimport VARIED_ANYWAY, MergeSearch, join_pieces, leave_pieces, read_tour
from ..propagate.orbits cimport Orbits
from ..propagate.two_factor cimport is_short, note_loose, tradable, unlinked
from .alternation cimport FINISHED, Alternation

cdef enum:
    ANY_SHORT = 0  # as the goal of a path
    TWISTS = 4     # tries between decisions


@cython.final
cdef class SymmetricSearch(MergeSearch):
    cdef Orbits orbits
    cdef MoveSet* spare  # by vertex, for the work in hand
    cdef Flood flood     # which follows those moves
    cdef Alternation alternation

    def __init__(self, Goal goal, options):
        cdef u64 seed = options.nonzero_seed()
        self.orbits = Orbits()
        self.orbits.shuffled = seed and goal.graph.size < VARIED_ANYWAY
        self.prepare(goal, self.orbits, seed)
        self.spare = <MoveSet*>self.zeroed(goal.graph.room, sizeof(MoveSet))
        self.flood = Flood(goal.graph)
        self.flood.moves = self.spare
        if goal.graph.size < <u64>goal.graph.rows * goal.graph.cols:  # a rectangle keeps its tour
            self.alternation = Alternation(self.orbits)

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        if self.decide_on_axis():
            return RUNNING
        if self.alternation is not None and self.refuted:
            if self.alternation.fix_edges():
                return RUNNING if self.factor.settle() else EXHAUSTED
            if self.has_odd_part():
                return EXHAUSTED
        cdef Vertex vertex = self.make_symmetric()
        if vertex:
            return self.decide_at(vertex)
        for _ in range(TWISTS):
            self.find_pieces()
            if not join_pieces(self):
                return leave_pieces(self, limit)
            if read_tour(self) == self.graph.size:  # and not one of two or four images
                return FOUND
            vertex = self.twistable()
            if not vertex:
                return EXHAUSTED
            flip_a_path(self.orbits, vertex, self.orbits.image[vertex])
        return self.decide_at(vertex)

    cdef void find_pieces(self) noexcept nogil:
        """Images count as one."""
        cdef Vertex vertex
        cdef u32 piece, image
        self.pieces.find(self.orbits.links)
        for vertex in range(self.graph.first, self.graph.stop):
            piece, image = self.pieces.at(vertex), self.pieces.at(self.orbits.image[vertex])
            if piece != image:
                self.pieces.unite(piece, image)

    cdef Outcome decide_at(self, Vertex vertex) noexcept nogil:
        cdef MoveSet moves = undecided(self.orbits, vertex)
        for _ in range(draw_below(&self.random, count_moves(moves))):
            moves = without_lowest(moves)
        self.decide(vertex, lowest_bit(moves))
        return RUNNING

    cdef bint decide_on_axis(self) noexcept nogil:
        """Decide on a move that is its own image, or leaves a square that is, if any is left."""
        cdef u32 length = self.orbits.axis_length, first = draw_below(&self.random, length), index
        cdef Vertex vertex
        cdef int move
        for index in range(first, first + length):
            vertex = self.orbits.on_axis[index % length]
            move = self.graph.move_to(vertex, self.orbits.image[vertex])
            if move < 0 and undecided(self.orbits, vertex):
                self.decide_at(vertex)
                return True
            if move >= 0 and undecided(self.orbits, vertex) >> move & 1:
                self.decide(vertex, move)
                return True
        return False

    cdef Vertex make_symmetric(self) noexcept nogil:
        """Copy the links of each square that precedes its images, and mend the seams.

        Returns a square that stays short of a link, or 0.
        """
        cdef Vertex vertex, stuck = 0
        cdef MoveSet moves
        cdef int move
        memcpy(self.spare, self.orbits.links, self.graph.room)
        for vertex in range(self.graph.first, self.graph.stop):
            self.orbits.links[vertex] = self.orbits.nodes[vertex].forced
        for vertex in range(self.graph.first, self.graph.stop):
            moves = self.spare[vertex] & ~self.orbits.links[vertex]
            while moves and leads(self.orbits, vertex) and is_short(self.orbits, vertex):
                move, moves = lowest_bit(moves), without_lowest(moves)
                if is_short(self.orbits, self.graph.neighbour(vertex, move)):
                    self.orbits.toggle_orbit(vertex, move)
        for vertex in range(self.graph.first, self.graph.stop):
            while is_short(self.orbits, vertex) and not stuck:
                stuck = 0 if flip_a_path(self.orbits, vertex, ANY_SHORT) else vertex
            if is_short(self.orbits, vertex):
                note_loose(self.orbits, vertex)
        return stuck

    cdef bint has_odd_part(self) noexcept nogil:
        """A part that is its own image takes its links in twos, or fours, and may lack others."""
        cdef const u32* part = self.alternation.component
        cdef Vertex* lack = self.orbits.root  # borrowed, and handed back as zeros
        cdef Vertex vertex, image
        cdef bint is_odd = False
        cdef u32 alike
        for vertex in range(self.graph.first, self.graph.stop):
            if undecided(self.orbits, vertex):
                lack[part[vertex] - FINISHED] += count_moves(tradable(self.orbits, vertex))
        for vertex in range(self.graph.first, self.graph.stop):
            image, alike = vertex, 1
            for _ in range(self.orbits.copies if lack[vertex] else 0):
                image = self.orbits.image[image]
                alike += part[image] == part[vertex]
            is_odd |= lack[vertex] % (2 * alike) != 0
            lack[vertex] = 0
        return is_odd

    cdef Vertex twistable(self) noexcept nogil:
        """A random square that undecided edges join to its image. Without one, no twist is left."""
        cdef Vertex* part = self.orbits.root  # borrowed, and handed back as zeros
        cdef Vertex vertex, chosen = 0
        cdef u32 seen = 0, index
        for vertex in range(self.graph.first, self.graph.stop):
            self.spare[vertex], self.flood.seen[vertex] = undecided(self.orbits, vertex), False
        for vertex in range(self.graph.first, self.graph.stop):
            if self.spare[vertex] and not part[vertex]:
                self.flood.fill(vertex)
                for index in range(self.flood.size):
                    part[self.flood.reached[index]] = vertex
        for vertex in range(self.graph.first, self.graph.stop):
            if part[vertex] and part[vertex] == part[self.orbits.image[vertex]]:
                seen += 1
                chosen = chosen if draw_below(&self.random, seen) else vertex
        memset(part, 0, self.graph.room * sizeof(Vertex))
        return chosen


cdef inline bint leads(Orbits orbits, Vertex vertex) noexcept nogil:
    cdef Vertex other = vertex
    for _ in range(orbits.copies):
        other = orbits.image[other]
        if other < vertex:
            return False
    return True


cdef bint flip_a_path(Orbits orbits, Vertex source, Vertex goal) noexcept nogil:
    """Find a shortest path that leaves by a new link and alternates, and flip it on all images."""
    cdef int side = orbits.graph.colour(source), move
    cdef u32 index = 0, size = 1
    cdef Vertex vertex, target
    cdef MoveSet moves
    cdef bint gains, done = False
    orbits.root[source] = orbits.forest[0] = source
    while index < size and not done:
        vertex = orbits.forest[index]
        index += 1
        gains = orbits.graph.colour(vertex) == side
        moves = unlinked(orbits, vertex) if gains else tradable(orbits, vertex)
        while moves and not done:
            move, moves = lowest_bit(moves), without_lowest(moves)
            target = orbits.graph.neighbour(vertex, move)
            if orbits.root[target]:
                continue
            orbits.way_back[target] = orbits.graph.reverse(vertex, move)
            orbits.root[target], orbits.forest[size] = source, target
            size += 1
            if target == goal or (goal == ANY_SHORT and gains and is_short(orbits, target)):
                done = flip_back(orbits, target, source)
    for index in range(size):
        orbits.root[orbits.forest[index]] = 0
    return done


cdef bint flip_back(Orbits orbits, Vertex tip, Vertex source) noexcept nogil:
    """A path that meets its own image would flip an edge twice, so that is taken back."""
    cdef int side = orbits.graph.colour(source)
    cdef Vertex vertex = tip
    cdef bint is_linked
    while vertex != source:
        is_linked = orbits.links[vertex] >> orbits.way_back[vertex] & 1
        if is_linked != (orbits.graph.colour(vertex) == side):
            break
        vertex = flip_one(orbits, vertex)
    if vertex == source and count_moves(orbits.links[source]) <= orbits.nodes[source].need:
        return True
    while tip != vertex:
        tip = flip_one(orbits, tip)
    return False


cdef inline Vertex flip_one(Orbits orbits, Vertex vertex) noexcept nogil:
    orbits.toggle_orbit(vertex, orbits.way_back[vertex])
    return orbits.graph.neighbour(vertex, orbits.way_back[vertex])
