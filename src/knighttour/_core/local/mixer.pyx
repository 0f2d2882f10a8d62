"""Mixes a tour by random trades, which keep its ends.

Trading two opposite sides of a quad for the other two leaves each vertex with as many links. That
cuts loops off, which further trades join. It is the switch chain that samples graphs of given
degrees; a free end also wanders, by Pósa's rotations.
"""

cimport cython
from libc.string cimport memset

from ..bits cimport bit, draw, lowest_bit, u32, u64, without_lowest
from ..engine cimport FOUND, RUNNING, Outcome, Search
from ..goal cimport Goal
from ..graph cimport Quad
from ..moves cimport MOVES, MoveSet, MoveWord, Square, Vertex
from ..propagate.loops cimport Pieces, follow, toggle, trace
from ..route cimport Route

cdef enum:
    SWEEPS = 10         # fewer leave a trace of the blocks
    STIRS = 40          # around the loops that would not join
    NEARBY = 48         # steps, within which a trade is seen to cut nothing off
    SMALL = 1024        # squares; up to here a free end wanders too
    WANDERINGS = 20     # a square


@cython.final
cdef class Mixer(Search):
    """It mixes the options' `first_tour`, and counts no nodes."""

    cdef Route tour
    cdef MoveSet* links
    cdef Pieces pieces
    cdef Vertex start
    cdef u64 random
    cdef int sweeps  # so far

    def __init__(self, Goal goal, options):
        self.set_up(goal, 1)
        self.tour, self.random = options.first_tour, options.seed or 0
        self.links = <MoveSet*>self.zeroed(goal.graph.room, sizeof(MoveSet))
        self.pieces = Pieces(goal.graph)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        """One sweep. On a narrow board loops may lie where no trade joins them: then it begins
        again, with only the trades that cut nothing off.
        """
        cdef bint safely = self.sweeps >= SWEEPS + STIRS
        if self.sweeps == 0 or self.sweeps == SWEEPS + STIRS:
            self.link_first_tour()
        self.sweep(safely, 0 if safely or self.sweeps < SWEEPS else self.pieces.at(self.start))
        self.sweeps += 1
        if not (self.sweeps == 2 * SWEEPS + STIRS if safely else self.is_joined()):
            return RUNNING
        trace(self.graph, self.links, self.start, self.links[self.start], self.path)
        if self.graph.size <= SMALL and not (self.goal.end or self.goal.closed):
            self.wander(self.path)
        return FOUND

    cdef void link_first_tour(self) noexcept nogil:
        cdef Square squares[513]
        cdef u32 done = 0, count, index
        cdef Vertex vertex, onward
        memset(self.links, 0, self.graph.stop * sizeof(MoveSet))
        self.tour.write_squares(0, 1, squares)
        self.start = vertex = self.graph.vertex(squares[0])
        while done + 1 < self.graph.size:
            count = self.graph.size - done - 1
            count = min(count, <u32>512)
            self.tour.write_squares(done, count + 1, squares)
            for index in range(count):
                onward = self.graph.vertex(squares[index + 1])
                toggle(self.graph, self.links, vertex, self.graph.move_to(vertex, onward))
                vertex = onward
            done += count

    cdef bint is_joined(self) noexcept nogil:
        """Once it is mixed, join the pieces as far as trades can."""
        if self.sweeps < SWEEPS:
            return False
        self.pieces.find(self.links)
        self.join_pieces(3)
        while self.pieces.apart > 1 and self.join_pieces(0):
            pass
        return self.pieces.apart == 1

    cdef inline MoveSet tradable(self, Vertex vertex, int across) noexcept nogil:
        """The links of this vertex that run alongside a link of that neighbour."""
        cdef MoveSet unless_linked = (self.links[vertex] >> across & 1) - 1
        cdef MoveSet theirs = self.links[self.graph.neighbour(vertex, across)]
        return self.graph.alongside(vertex, across, self.links[vertex] & unless_linked, theirs)

    cdef inline Quad quad(self, Vertex vertex, int across, int along) noexcept nogil:
        cdef MoveSet theirs = self.links[self.graph.neighbour(vertex, across)]
        return self.graph.quad(vertex, across, along, theirs)

    cdef inline bint trade(self, Quad quad, bint wanted) noexcept nogil:
        """Without a branch, which chance would defeat: a trade not made toggles nothing."""
        cdef MoveSet* links = self.links
        cdef Vertex beside = self.graph.neighbour(quad.vertex, quad.along)
        cdef Vertex over = self.graph.neighbour(quad.vertex, quad.across)
        cdef Vertex beyond = self.graph.neighbour(over, quad.far_along)
        cdef int along = self.graph.reverse(quad.vertex, quad.along)  # these four lead back
        cdef int across = self.graph.reverse(quad.vertex, quad.across)
        cdef int far_along = self.graph.reverse(over, quad.far_along)
        cdef int far_across = self.graph.reverse(beside, quad.far_across)
        cdef MoveWord made = wanted & ~(links[beside] >> quad.far_across) & 1
        links[quad.vertex] ^= made << quad.along | made << quad.across
        links[beside] ^= made << along | made << quad.far_across
        links[over] ^= made << quad.far_along | made << across
        links[beyond * made] ^= made << far_along | made << far_across
        return made

    cdef void sweep(self, bint safely, u32 spared) noexcept nogil:
        """Offer a random trade for each eight moves, but deep in the piece that is spared."""
        cdef Vertex vertex
        cdef u64 noise = 0
        cdef MoveSet shared
        cdef Quad quad
        cdef int across
        for vertex in range(self.graph.first, self.graph.stop):
            noise = noise >> 4 if vertex & 15 and noise else draw(&self.random)
            if self.graph.is_grid() and not (safely or spared):  # the common case, compiled apart
                shared = self.tradable(vertex, noise & 7)
                self.trade(self.quad(vertex, noise & 7, one_of(shared, noise)), shared != 0)
                continue
            for _ in range((self.graph.degree() + 7) // 8):
                noise = noise if MOVES == 8 else draw(&self.random)
                across = self.graph.any_move(noise)
                shared = self.tradable(vertex, across)
                if shared and not (spared and self.is_deep_in(vertex, spared)):
                    quad = self.quad(vertex, across, one_of(shared, noise))
                    self.trade(quad, not safely or self.keeps_one_path(quad))

    cdef bint is_deep_in(self, Vertex vertex, u32 piece) noexcept nogil:
        cdef int move
        for move in range(self.graph.degree()):
            if self.pieces.at(self.graph.neighbour(vertex, move)) not in (0, piece):
                return False
        return True

    cdef bint keeps_one_path(self, Quad quad) noexcept nogil:
        """It does if the way on from one link soon enters the other in the same direction."""
        cdef Vertex vertex = quad.vertex, over = self.graph.neighbour(vertex, quad.across)
        cdef Vertex beyond = self.graph.neighbour(over, quad.far_along)
        cdef MoveSet onward = bit(quad.along)
        for _ in range(NEARBY):
            vertex = follow(self.graph, self.links, vertex, &onward)
            if vertex == over or vertex == beyond or not onward:
                return vertex == over
        return False

    cdef bint join_pieces(self, u64 rarity) noexcept nogil:
        """Trade between pieces, at the squares where these random bits are 0. True if any did."""
        cdef u32 before = self.pieces.apart, path = self.pieces.at(self.start), ours, theirs
        cdef Vertex vertex
        cdef MoveSet shared
        cdef int across
        for vertex in range(self.graph.first, self.graph.stop):
            ours = self.pieces.at(vertex)
            if not ours or ours == path or draw(&self.random) & rarity:
                continue
            for across in range(self.graph.degree()):
                shared = self.tradable(vertex, across)
                theirs = self.pieces.at(self.graph.neighbour(vertex, across)) if shared else ours
                if theirs == ours:
                    continue
                if self.trade(self.quad(vertex, across, lowest_bit(shared)), True):
                    self.pieces.unite(ours, theirs)
                    path = self.pieces.at(self.start)
                    break
        return self.pieces.apart < before

    cdef void wander(self, Vertex* path) noexcept nogil:
        """The end joins a neighbour, and what lay beyond that one is turned round."""
        cdef u32 last = self.graph.size - 1, low, high
        cdef int move, rotations = WANDERINGS * last + 1000
        for _ in range(rotations):
            move = self.graph.any_move(draw(&self.random))
            if self.graph.moves[path[last]] >> move & 1:
                low = high = last
                while path[low - 1] != self.graph.neighbour(path[last], move):
                    low -= 1
                while low < high:
                    path[low], path[high] = path[high], path[low]
                    low, high = low + 1, high - 1


cdef inline int one_of(MoveSet moves, u64 noise) noexcept nogil:
    """Of up to two, by the fourth bit of the noise and without a branch. Of none, any move."""
    cdef MoveSet others = without_lowest(moves) & -<int>(noise >> 3 & 1)
    return lowest_bit((others if others else moves) | bit(MOVES - 1))
