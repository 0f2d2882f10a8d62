"""Estimates the nodes of a plain search without making it, by Knuth's random descents.

The nodes up to the first tour are that tour's, and those of the branches to the left of it.
A descent that multiplies its numbers of choices is on average a branch's size.
"""

cimport cython

from ..bits cimport bit, draw_below, lowest_bit, nth_bit, u32, u64
from ..moves cimport MoveSet, Vertex, count_moves
from ..search.backtrack cimport Backtracking

cdef enum:
    PILOT = 32  # descents that tell how much a step's branches matter


@cython.final
cdef class Estimator(Backtracking):
    cdef u64 random

    def nodes_before(self, tour, u64 steps):
        """The nodes up to this tour, or all if there is none, from about so many random steps."""
        path = [self.graph.read(square) for square in tour or ()]
        pilots = self.branches(path, [PILOT] * max(len(path) - 1, 1))
        share = <double>steps / self.graph.size / max(sum(pilots), 1.0)
        descents = [PILOT + int(size * share) for size in pilots]
        return max(len(path), 1) + sum(self.branches(path, descents))

    cdef list branches(self, list path, list descents):
        """For each step, the nodes of the branches that are tried before the tour's."""
        cdef MoveSet earlier
        cdef u64 count
        cdef Vertex vertex
        cdef int place
        sizes = []
        for count in descents:
            vertex = path[self.depth] if path else self.goal.start
            self.extend(vertex)
            earlier = self.places_onward()
            for place in range(self.graph.degree()):
                if path and self.nth_neighbour(place) == path[self.depth]:
                    earlier &= bit(place) - 1
            sizes.append(self.mean_descent(earlier, count) if earlier else 0.0)
        self.shorten(0)
        return sizes

    cdef double mean_descent(self, MoveSet first_moves, u64 count) noexcept:
        cdef u32 root = self.depth
        cdef double total = 0, width
        cdef MoveSet moves
        cdef u64 chosen
        with nogil:
            for _ in range(count):
                moves, width = first_moves, 1
                while moves:
                    width *= count_moves(moves)
                    total += width
                    chosen = nth_bit(moves, draw_below(&self.random, count_moves(moves)), False)
                    self.extend(self.nth_neighbour(lowest_bit(chosen)))
                    moves = self.places_onward()
                self.shorten(root)
        return total / count

    cdef void shorten(self, u32 depth) noexcept nogil:
        while self.depth > depth:
            self.retract()

    cdef MoveSet places_onward(self) noexcept nogil:
        """The moves that may come next, by their places in the order."""
        cdef MoveSet places = 0, moves = self.allowed_moves()
        cdef int place
        for place in range(self.graph.degree()):
            places |= (moves >> self.order[place] & 1) << place
        return places

    cdef Vertex nth_neighbour(self, int place) noexcept nogil:
        return self.graph.neighbour(self.tip(), self.order[place])
