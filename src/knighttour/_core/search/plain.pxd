from ..bits cimport i32, u8, u32, u64
from ..moves cimport Cell
from ..engine cimport Outcome, PathSearch

cdef enum:
    TAKEN = 0
    FREE = 1
    RESERVED = 2  # a clue or the end, which only its own step may take


cdef class PlainSearch(PathSearch):
    cdef u8* state    # by cell
    cdef u8* untried  # by depth; bit n stands for the n-th move of the order
    cdef i32 offset[8]  # in that order

    cdef Outcome go_in_order(self, u64 limit, u32 floor, u32 horizon) noexcept nogil

    cdef inline Cell required(self, u32 depth) noexcept nogil:
        """The square that must come after `depth` others, or 0."""
        if depth == self.problem.squares - 1 and self.problem.end:
            return self.problem.end
        return self.problem.clue[depth] if self.problem.clue else 0

    cdef inline void vacate(self, u32 depth) noexcept nogil:
        self.state[self.path[depth]] = RESERVED if self.required(depth) else FREE

    cdef inline void place(self, Cell cell) noexcept nogil:
        self.state[cell], self.path[self.depth] = TAKEN, cell
        self.depth += 1

    cdef inline u8 onward(self) noexcept nogil:
        """The moves from the end of a path that is not whole."""
        cdef Cell cell = self.path[self.depth - 1], required = self.required(self.depth)
        cdef u8 moves = 0
        cdef int place
        for place in range(8):
            if required:
                moves |= (cell + self.offset[place] == required) << place
            else:
                moves |= (self.state[cell + self.offset[place]] & FREE) << place
        return moves
