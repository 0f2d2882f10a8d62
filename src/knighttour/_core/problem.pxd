cimport cython

from .arena cimport Arena
from .bits cimport ensure, i32, lowest_bit, u8, u32
from .moves cimport Cell, MoveSet, Square


@cython.final
cdef class Problem(Arena):
    cdef readonly i32 rows, cols
    cdef readonly u32 squares    # how many to visit
    cdef u32 stride, cells       # of the padded board
    cdef Cell first, stop        # every square's cell lies in [first, stop)
    cdef i32 leaper[2]           # the lengths of its move, the shorter first
    cdef Square leap[8]          # each move's rows and columns
    cdef int colour_bit          # the bit of a cell that every move flips
    cdef i32 offset[8]           # what each move adds to a cell
    cdef MoveSet* moves          # the neighbour table: each cell's legal moves
    cdef u8* present             # 1 on squares, 0 on holes and padding
    cdef Cell start, end         # 0 where free
    cdef bint closed
    cdef Cell* clue              # by step, from 0; NULL without clues

    cdef int lay_out(self, i32 rows, i32 cols, const u8* holes, i32 p, i32 q) except -1

    cdef Problem without_clues(self)

    cdef inline Cell cell(self, Square square) noexcept nogil:
        ensure(<u32>square.row < <u32>self.rows)
        ensure(<u32>square.col < <u32>self.cols)
        return self.first + <u32>square.row * self.stride + square.col

    cdef inline Square square(self, Cell cell) noexcept nogil:
        ensure(self.present[cell])
        cell -= self.first
        return Square(cell // self.stride, cell % self.stride)

    cdef inline int colour(self, Cell cell) noexcept nogil:
        """One of two sides, between which the piece alternates."""
        return cell >> self.colour_bit & 1

    cdef inline Square target(self, Square square, int move) noexcept nogil:
        return Square(square.row + self.leap[move].row, square.col + self.leap[move].col)

    cdef inline bint is_knights(self) noexcept nogil:
        return self.leaper[0] == 1 and self.leaper[1] == 2

    cdef inline bint is_full(self) noexcept nogil:
        return self.squares == <u32>self.rows * self.cols

    cdef inline Cell given(self, i32 step) noexcept nogil:
        """The square that must have this step, from 0; or 0."""
        if step == 0 and self.start:
            return self.start
        if step == <i32>self.squares - 1 and self.end:
            return self.end
        return self.clue[step] if self.clue and <u32>step < self.squares else 0

    cdef inline int move_to(self, Cell source, Cell target) noexcept nogil:
        """The legal move from one cell to the other, or -1."""
        cdef int move, fitting = 0
        for move in range(8):  # without a branch, which a tour's changing moves would defeat
            fitting |= (source + self.offset[move] == target) << move
        fitting &= self.moves[source]
        return lowest_bit(fitting) if fitting else -1


cdef Problem rectangle(i32 rows, i32 cols)
