"""What a search is asked: a padded board, its neighbour table, the ends and clues.

Padding as wide as a move surrounds the board, so no move needs a bounds check.
"""

cimport cython
from libc.string cimport memcpy, memset

from .bits cimport i32, lowest_bit, u8, u32
from .moves cimport COL_STEP, ROW_STEP, Cell, MoveSet, Square


@cython.final
cdef class Problem(Arena):
    def __init__(
        self, i32 rows, i32 cols, bytes holes, start, end, bint closed, clues, leaper
    ):
        """`holes` has a byte a square; `clues` maps steps from 1 to squares."""
        cdef const u8* missing = NULL
        if holes is not None:
            missing = holes
        self.lay_out(rows, cols, missing, leaper[0], leaper[1])
        self.closed = closed
        if start is not None:
            self.start = self.cell(Square(start[0], start[1]))
        if end is not None:
            self.end = self.cell(Square(end[0], end[1]))
        if clues:
            self.clue = <Cell*>self.zeroed(self.squares, sizeof(Cell))
            for step, (row, col) in clues.items():
                self.clue[step - 1] = self.cell(Square(row, col))

    cdef Problem without_clues(self):
        cdef Problem twin = Problem.__new__(Problem)
        twin.lay_out(self.rows, self.cols, NULL, self.leaper[0], self.leaper[1])
        memcpy(twin.present, self.present, self.cells)
        memcpy(twin.moves, self.moves, self.cells)
        twin.squares, twin.closed = self.squares, self.closed
        twin.start, twin.end = self.start, self.end
        return twin

    cdef int lay_out(self, i32 rows, i32 cols, const u8* holes, i32 p, i32 q) except -1:
        cdef int move
        cdef Square rim = Square(0, 0)
        self.rows, self.cols, self.leaper[0], self.leaper[1] = rows, cols, p, q
        for move in range(8):
            self.leap[move] = leap_of(move, p, q, Square(max(rows, 2), max(cols, 2)))
            rim = Square(max(rim.row, self.leap[move].row), max(rim.col, self.leap[move].col))
        # Without their common twos, one length is odd or both are. An odd stride or an even one
        # then makes each offset odd.
        self.colour_bit = lowest_bit(p | q)
        self.stride = cols + rim.col
        self.stride += (self.stride ^ (p + q) >> self.colour_bit) & 1
        self.first = rim.row * self.stride + rim.col
        self.stop = self.first + (rows - 1) * self.stride + cols
        self.cells = self.stop + self.first
        for move in range(8):
            self.offset[move] = self.leap[move].row * <i32>self.stride + self.leap[move].col
        self.present = <u8*>self.zeroed(self.cells, 1)
        self.moves = <MoveSet*>self.zeroed(self.cells, 1)
        with nogil:
            place_squares(self, holes)
            list_moves(self.present, self.moves, self.offset, self.first, self.stop)
        return 0


cdef Square leap_of(int move, i32 p, i32 q, Square size) noexcept:
    """The knight's move, stretched; but no longer than it takes to leave the board."""
    cdef i32 down = p if abs(ROW_STEP[move]) == 1 else q, right = p + q - down
    if (p == 0 or p == q) and move % 2 == 0:  # it repeats its neighbour, so it must lead nowhere
        right = size.col
    down, right = min(down, size.row), min(right, size.col)
    return Square(down if ROW_STEP[move] > 0 else -down, right if COL_STEP[move] > 0 else -right)


cdef void place_squares(Problem problem, const u8* holes) noexcept nogil:
    cdef i32 row, col
    cdef u8* line
    problem.squares = <u32>problem.rows * problem.cols
    for row in range(problem.rows):
        line = problem.present + problem.cell(Square(row, 0))
        memset(line, 1, problem.cols)
        if holes != NULL:
            for col in range(problem.cols):
                line[col] -= holes[col]
                problem.squares -= holes[col]
            holes += problem.cols


cdef void list_moves(
    const u8* present, MoveSet* moves, const i32* offset, size_t first, size_t stop
) noexcept nogil:
    # A move at a time, so that the inner loop vectorises.
    cdef int move
    cdef size_t cell
    cdef const u8* target
    cdef MoveSet flag
    for move in range(8):
        target, flag = present + offset[move], 1 << move
        for cell in range(first, stop):
            moves[cell] |= flag & -(present[cell] & target[<Py_ssize_t>cell])


cdef Problem rectangle(i32 rows, i32 cols):
    cdef Problem problem = Problem.__new__(Problem)
    problem.lay_out(rows, cols, NULL, 1, 2)
    return problem
