"""Plain depth-first search on a board of a byte a square: any size, and clues too."""

cimport cython

from ..bits cimport lowest_bit, u8, u32, u64, without_lowest
from ..moves cimport Cell, MoveSet
from ..problem cimport Problem
from ..search cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search

cdef enum:
    FREE = 1
    RESERVED = 0  # a clue or the end, which only its own step may take


@cython.final
cdef class ByteBoardSearch(Search):
    cdef u8* free
    cdef MoveSet* untried  # by depth

    def __init__(self, Problem problem):
        cdef u32 index
        self.set_up(problem, 1 << 17)
        self.free = <u8*>self.zeroed(problem.cells, 1)
        self.untried = <MoveSet*>self.zeroed(problem.squares + 1, 1)
        for index in range(problem.cells):
            self.free[index] = problem.present[index]
        for index in range(problem.squares):
            self.free[self.required(index)] = RESERVED

    cdef inline Cell required(self, u32 depth) noexcept nogil:
        """The square that must come after `depth` others, or 0."""
        if depth == self.problem.squares - 1 and self.problem.end:
            return self.problem.end
        return self.problem.clue[depth] if self.problem.clue else 0

    cdef inline MoveSet options(self, Cell cell, u32 depth) noexcept nogil:
        cdef MoveSet moves = 0
        cdef int move
        if self.required(depth):
            move = self.problem.move_to(cell, self.required(depth))
            return 0 if move < 0 else 1 << move
        for move in range(8):
            moves |= self.free[cell + self.problem.offset[move]] << move
        return moves

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        cdef Cell cell = self.problem.start
        cdef u32 depth = self.depth
        cdef MoveSet moves
        while self.nodes < limit:
            if self.nodes:
                while not self.untried[depth]:
                    depth -= 1
                    if depth == 0:
                        return EXHAUSTED
                    self.free[self.path[depth]] = RESERVED if self.required(depth) else FREE
                moves = self.untried[depth]
                self.untried[depth] = without_lowest(moves)
                cell = self.path[depth - 1] + self.problem.offset[lowest_bit(moves)]
            self.free[cell] = False
            self.path[depth] = cell
            self.depth = depth = depth + 1
            self.nodes += 1
            if depth < self.problem.squares:
                self.untried[depth] = self.options(cell, depth)
            elif not self.problem.closed or self.problem.move_to(cell, self.path[0]) >= 0:
                return FOUND
        return RUNNING
