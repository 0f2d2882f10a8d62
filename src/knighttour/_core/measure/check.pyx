"""Checks tours, from plain coordinates. It uses no table or rule of the solvers."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport llabs

from ..arena cimport Arena
from ..bits cimport i32, i64, u8, u32, u64
from ..moves cimport Square
from ..route cimport Listed
from .surface cimport Surface

cdef enum:
    PIECE = 1 << 16  # squares

cpdef enum Fault:
    NONE
    OFF_BOARD
    ON_HOLE
    NO_MOVE
    REVISIT


@cython.final
cdef class PathChecker(Arena):
    """Takes a path piece by piece, in a bit of memory a square."""

    cdef i64 rows, cols, row, col
    cdef i64 sum, product  # of a move's two lengths, which they settle
    cdef Surface surface   # in place of those, or None
    cdef bytes holes
    cdef u8* visited
    cdef readonly i64 accepted

    def __init__(self, i64 rows, i64 cols, bytes holes, geometry):
        if geometry.is_grid:
            short, long = geometry.leaper
            self.sum, self.product = short + long, short * long
        else:
            self.sum, self.surface = -1, Surface(rows, cols, geometry)
        self.rows, self.cols, self.holes = rows, cols, holes
        self.visited = <u8*>self.zeroed(rows * cols // 8 + 1, 1)

    def feed(self, squares):
        """Accept int32 (row, col) pairs up to the first wrong one, and name its fault."""
        cdef Py_buffer view
        cdef const u8* holes = NULL
        cdef Fault fault
        if self.holes is not None:
            holes = self.holes
        PyObject_GetBuffer(squares, &view, PyBUF_CONTIG_RO)
        with nogil:
            fault = self.follow(<const i32*>view.buf, view.len // (2 * sizeof(i32)), holes)
        PyBuffer_Release(&view)
        return fault

    def feed_route(self, route):
        """The same for all of a route."""
        for first in range(0, route.length, PIECE):
            PyErr_CheckSignals()
            squares = bytearray(min(PIECE, route.length - first) * sizeof(Square))
            route.fill_squares(squares, first)
            if fault := self.feed(squares):
                return fault
        return NONE

    cdef inline bint joins(self, Square source, Square target) noexcept nogil:
        return self.surface is not None and self.surface.number_of(source, target) >= 0

    cdef Fault follow(self, const i32* pairs, i64 count, const u8* holes) noexcept nogil:
        # Locals, as a store to `visited` might change any field for all that the compiler knows.
        cdef i64 cols = self.cols, total = self.sum, product = self.product
        cdef u64 height = self.rows, width = self.cols
        cdef i64 row, col, place, down, right, index = 0, last_row = self.row, last_col = self.col
        cdef u8* visited = self.visited
        cdef u8 byte, flag
        cdef Fault fault = NONE
        while index < count:
            row, col = pairs[2 * index], pairs[2 * index + 1]
            if <u64>row >= height or <u64>col >= width:
                fault = OFF_BOARD
                break
            place = row * cols + col
            byte, flag = visited[place >> 3], 1 << (place & 7)
            if byte & flag or (holes != NULL and holes[place]):
                fault = REVISIT if byte & flag else ON_HOLE
                break
            down, right = llabs(row - last_row), llabs(col - last_col)
            if (down + right ^ total) | (down * right ^ product) and self.accepted + index:
                if not self.joins(Square(last_row, last_col), Square(row, col)):
                    fault = NO_MOVE
                    break
            visited[place >> 3] = byte | flag
            last_row, last_col, index = row, col, index + 1
        self.row, self.col = last_row, last_col
        self.accepted += index
        return fault


@cython.final
cdef class GridSorter:
    """Puts the squares of a numbered grid in the order of their numbers."""

    cdef Listed route
    cdef i64 first_number
    cdef u32 place
    cdef readonly i64 repeated  # the position of the least number that stands twice

    def __init__(self, i32 rows, i32 cols, i64 squares, i64 first_number):
        self.route = Listed.__new__(Listed)
        self.route.rows, self.route.cols, self.route.length = rows, cols, squares
        self.route.stride, self.route.origin = cols, 1  # so that 0 is "no square yet"
        self.route.cells = <u32*>self.route.zeroed(squares, sizeof(u32))
        self.first_number, self.repeated = first_number, squares

    def feed(self, numbers):
        """Take the next int64 numbers, row by row. Those that are no step are passed over."""
        cdef Py_buffer view
        cdef i64 index, position
        PyObject_GetBuffer(numbers, &view, PyBUF_CONTIG_RO)
        with nogil:
            for index in range(view.len // 8):
                self.place += 1
                if (<const i64*>view.buf)[index] < self.first_number:
                    continue
                position = (<const i64*>view.buf)[index] - self.first_number
                if position < self.route.length:
                    if self.route.cells[position]:
                        self.repeated = min(self.repeated, position)
                    self.route.cells[position] = self.place
        PyBuffer_Release(&view)

    def finish(self):
        """The path up to the first number that is missing or stands twice."""
        cdef i64 length = 0
        while length < self.repeated and self.route.cells[length]:
            length += 1
        self.route.length = length
        return self.route
