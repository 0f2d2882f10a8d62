"""Deductions for a symmetric tour: what holds for an edge holds for its image."""

cimport cython

from ..bits cimport i32, i64, lowest_bit, u32, without_lowest
from ..moves cimport Cell, MoveSet, Square
from ..problem cimport Problem
from .two_factor cimport Cover
from .edges cimport Edges, Mark


def unmatched(Problem problem, turn):
    """The first square that the turn takes to no square, or None."""
    cdef int[4] matrix = turn
    cdef Square square, image
    cdef Cell cell
    for cell in range(problem.first, problem.stop):
        if problem.present[cell]:
            square = problem.square(cell)
            image = image_of(square, matrix, problem.rows, problem.cols)
            if image.row < 0 or not problem.present[problem.cell(image)]:
                return square.row, square.col
    return None


@cython.final
cdef class Images(Constraints):
    def __init__(self, turn, pivot_counts, given):
        """For a board with that symmetry, and a loop or a path from a square to its image.

        `given` has moves that the tour must use, as pairs of squares.
        """
        self.turn, self.given = turn, given
        self.copies = 3 if turn[1] != turn[2] else 1  # a quarter-turn's matrix is skew
        self.pivot_counts = sum([1 << count for count in pivot_counts])

    cdef int set_up(self, Problem problem) except -1:
        cdef Cell source, target
        Cover.set_up(self, problem)
        self.image = <Cell*>self.zeroed(problem.cells, sizeof(Cell))
        self.turned = <MoveSet*>self.zeroed(256, sizeof(MoveSet))
        self.on_axis = <Cell*>self.zeroed(problem.squares, sizeof(Cell))
        with nogil:
            self.map_board()
        for squares in self.given:
            source, target = [problem.cell(Square(row, col)) for row, col in squares]
            self.force(source, problem.move_to(source, target))
        if problem.closed and problem.end:
            self.force(problem.start, problem.move_to(problem.start, problem.end))
        return 0

    cdef void map_board(self) noexcept nogil:
        cdef Cell cell, other
        cdef MoveSet seen = 0
        cdef int move, moves
        for cell in range(self.problem.first, self.problem.stop):
            if self.problem.present[cell]:
                self.image[cell] = self.problem.cell(
                    image_of(
                        self.problem.square(cell), self.turn, self.problem.rows, self.problem.cols
                    )
                )
        for cell in range(self.problem.first, self.problem.stop):
            while self.problem.moves[cell] & ~seen:
                move = lowest_bit(self.problem.moves[cell] & ~seen)
                other = self.image[cell + self.problem.offset[move]]
                self.turned[1 << move] = 1 << self.problem.move_to(self.image[cell], other)
                seen |= 1 << move
            other = cell
            for _ in range(self.copies if self.problem.present[cell] else 0):
                other = self.image[other]
                move = self.problem.move_to(cell, other)
                if move >= 0 and self.pivot_counts == 1:
                    self.forbid(cell, move)
                elif move >= 0 or other == cell:
                    self.on_axis[self.axis_length] = cell
                    self.axis_length += 1
        for moves in range(1, 256):
            self.turned[moves] = self.turned[moves & -moves] | self.turned[without_lowest(moves)]

    cdef void pin(self, Cell cell, u32 step) noexcept nogil:
        self.broken |= cell == self.problem.end and step + 1 < self.problem.squares

    cdef bint settle(self) noexcept nogil:
        while Edges.settle(self):
            if self.reflected == self.now.changes:
                return self.pivots_fit() and Cover.settle(self)
            while self.reflected < self.now.changes and not self.broken:
                self.reflect(self.trail[self.reflected].cell)
                self.reflected += 1
        return False

    cdef void undo(self, Mark mark) noexcept nogil:
        self.reflected = min(self.reflected, mark.changes)
        Cover.undo(self, mark)

    cdef void reflect(self, Cell cell) noexcept nogil:
        cdef Cell image = self.image[cell]
        cdef MoveSet to_force = self.turned[self.nodes[cell].forced] & ~self.nodes[image].forced
        cdef MoveSet to_forbid = self.nodes[image].allowed & ~self.turned[self.nodes[cell].allowed]
        while to_force:
            self.force(image, lowest_bit(to_force))
            to_force = without_lowest(to_force)
        while to_forbid:
            self.forbid(image, lowest_bit(to_forbid))
            to_forbid = without_lowest(to_forbid)

    cdef bint pivots_fit(self) noexcept nogil:
        cdef u32 index, least = 0, most = 0
        cdef Cell cell
        cdef int move
        for index in range(self.axis_length):
            cell = self.on_axis[index]
            if cell < self.image[cell]:
                move = self.problem.move_to(cell, self.image[cell])
                least += self.nodes[cell].forced >> move & 1
                most += self.nodes[cell].allowed >> move & 1
        for index in range(least, min(most, 2u) + 1):
            if self.pivot_counts >> index & 1:
                return True
        return False


cdef inline Square image_of(Square square, const int* turn, i32 rows, i32 cols) noexcept nogil:
    """Where a matrix takes a square, about the board's centre; (-1, -1) if not onto a square."""
    cdef i64 down = 2 * <i64>square.row + 1 - rows, right = 2 * <i64>square.col + 1 - cols
    cdef i64 row = turn[0] * down + turn[1] * right + rows - 1
    cdef i64 col = turn[2] * down + turn[3] * right + cols - 1
    if (row | col) & 1 or not (0 <= row < 2 * <i64>rows and 0 <= col < 2 * <i64>cols):
        return Square(-1, -1)
    return Square(row // 2, col // 2)
