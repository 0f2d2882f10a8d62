"""Plain depth-first search, one node after another, on a board of a byte a square."""

from libc.stdint cimport UINT32_MAX
from libc.string cimport memcpy

from ..bits cimport lowest_bit, u8, u32, u64, without_lowest
from ..moves cimport Cell
from ..problem cimport Problem
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome


cdef class PlainSearch(PathSearch):
    def __init__(self, Problem problem, bytes order):
        cdef u32 index
        self.set_up(problem, 1 << 17)
        self.state = <u8*>self.zeroed(problem.cells, 1)
        self.untried = <u8*>self.zeroed(problem.squares + 1, 1)
        with nogil:
            memcpy(self.state, problem.present, problem.cells)
        for index in range(8):
            self.offset[index] = problem.offset[order[index]]
        for index in range(0 if problem.clue else problem.squares - 1, problem.squares):
            if self.required(index):
                self.state[self.required(index)] = RESERVED

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        return self.go_in_order(limit, 0, UINT32_MAX)

    cdef Outcome go_in_order(self, u64 limit, u32 floor, u32 horizon) noexcept nogil:
        """Pause before the path gets shorter than `floor`, or where it can pass `horizon`.

        A floor of 0 is none.
        """
        cdef Cell cell = self.problem.start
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
                cell = self.path[self.depth - 1] + self.offset[lowest_bit(moves)]
            self.place(cell)
            self.nodes += 1
            if self.depth < self.problem.squares:
                self.untried[self.depth] = moves = self.onward()
                if moves and self.depth >= horizon:
                    break
            elif not self.problem.closed or self.problem.move_to(cell, self.path[0]) >= 0:
                return FOUND
        return RUNNING
