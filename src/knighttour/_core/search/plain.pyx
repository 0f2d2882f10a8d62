"""Plain depth-first search, one node after another, on a board of a byte a square.

It is the backtracking of the textbooks, Wirth's among them: try each move in a fixed order, and
take it back at a dead end.
"""

from libc.stdint cimport UINT32_MAX
from libc.string cimport memcpy

from ..bits cimport lowest_bit, u8, u32, u64, without_lowest
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome, PathSearch
from ..goal cimport Goal
from ..moves cimport MOVES, Vertex


cdef class PlainSearch(PathSearch):
    def __init__(self, Goal goal, options):
        cdef bytes order = options.order
        cdef u32 index
        self.set_up(goal, 1 << 17)
        self.state = <u8*>self.zeroed(goal.graph.room, 1)
        self.untried = <u8*>self.zeroed(goal.graph.size + 1, 1)
        with nogil:
            memcpy(self.state, goal.graph.present, goal.graph.room)
        memcpy(self.order, <const char*>order, MOVES)
        for index in range(0 if goal.clue else goal.graph.size - 1, goal.graph.size):
            if self.required(index):
                self.state[self.required(index)] = RESERVED

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        return self.go_in_order(limit, 0, UINT32_MAX)

    cdef Outcome go_in_order(self, u64 limit, u32 floor, u32 horizon) noexcept nogil:
        """Pause before the path gets shorter than `floor`, or where it can pass `horizon`.

        A floor of 0 is none.
        """
        cdef Vertex vertex = self.goal.start
        cdef u8 moves
        while self.nodes < limit:
            if self.nodes:
                while not self.untried[self.depth]:
                    if self.depth <= max(floor, 1u):
                        return RUNNING if floor else EXHAUSTED
                    self.depth -= 1
                    self.vacate(self.depth)
                moves = self.untried[self.depth]
                self.untried[self.depth] = without_lowest(moves)
                vertex = self.nth_neighbour(self.path[self.depth - 1], lowest_bit(moves))
            self.place(vertex)
            self.nodes += 1
            if self.depth < self.graph.size:
                self.untried[self.depth] = moves = self.onward()
                if moves and self.depth >= horizon:
                    break
            elif not self.goal.closed or self.graph.move_to(vertex, self.path[0]) >= 0:
                return FOUND
        return RUNNING
