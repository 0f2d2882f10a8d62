"""Which squares are a move apart in any geometry. It checks the engines, so it has no table."""

cimport cython

from ..arena cimport Arena
from ..bits cimport i32, i64
from ..moves cimport Square


@cython.final
cdef class Surface(Arena):
    def __init__(self, i64 rows, i64 cols, geometry):
        """A box's layers lie one below another, and `rows` counts those of all."""
        offsets = geometry.offsets()
        self.layers = geometry.layers or 1
        self.height, self.cols, self.twists = rows // self.layers, cols, geometry.twists
        self.joins_rows, self.joins_cols = geometry.joins_rows, geometry.joins_cols
        self.offsets = <Offset*>self.zeroed(len(offsets), sizeof(Offset))
        for deep, down, right in offsets:
            self.offsets[self.count] = Offset(deep, down, right)
            self.count += 1

    cdef int land(self, Square source, Offset offset, Square* target) noexcept nogil:
        """1 if the move turns the rows upside down, else 0; or `OUTSIDE`."""
        cdef i64 layer = source.row // self.height + offset.deep
        cdef i64 row = source.row % self.height + offset.down, col = source.col + offset.right
        cdef int is_turned = 0
        if self.joins_cols:  # two laps bring even a twisted board back to where it was
            col = modulo(col, 2 * self.cols)
            is_turned, col = self.twists and col >= self.cols, col % self.cols
        row = self.height - 1 - row if is_turned else row
        row = modulo(row, self.height) if self.joins_rows else row
        if min(layer, row, col) < 0 or layer >= self.layers or row >= self.height:
            return OUTSIDE
        target[0] = Square(layer * self.height + row, col)
        return is_turned if col < self.cols else OUTSIDE

    cdef int number_of(self, Square source, Square target) noexcept nogil:
        """Of an offset that joins two squares of the board, if any does; one within it first."""
        cdef i32 height = self.height
        cdef i64 deep = target.row // height - source.row // height, right = target.col - source.col
        cdef i64 down = target.row - source.row - deep * height
        cdef const Offset* offset
        cdef Square landing
        cdef int number
        for number in range(self.count):
            offset = self.offsets + number
            if not (offset.deep ^ deep) | (offset.down ^ down) | (offset.right ^ right):
                return number
        for number in range(self.count if self.joins_cols and deep | down | right else 0):
            if self.land(source, self.offsets[number], &landing) != OUTSIDE:
                if landing.row == target.row and landing.col == target.col:
                    return number
        return -1

    def target(self, square, offset):
        """Where the move leads, and whether it turns the rows upside down; or None."""
        cdef Square source = Square(square[0], square[1]), target
        cdef int is_turned = self.land(source, Offset(offset[0], offset[1], offset[2]), &target)
        return None if is_turned == OUTSIDE else ((target.row, target.col), is_turned == 1)

    def number(self, source, target):
        return self.number_of(Square(source[0], source[1]), Square(target[0], target[1]))

    def numbers(self, bytes path):
        """Those of the moves of a legal path. Both are int32, the path as (row, col) pairs."""
        cdef const Square* squares = <const Square*><const char*>path
        cdef size_t move, count = len(path) // sizeof(Square) - 1
        numbers = bytearray(count * sizeof(i32))
        cdef i32* out = <i32*><char*>numbers
        for move in range(count):
            out[move] = self.number_of(squares[move], squares[move + 1])
        return numbers

    def path(self, start, bytes numbers):
        """The reverse; or None if one of the numbers leads nowhere."""
        cdef const i32* moves = <const i32*><const char*>numbers
        cdef size_t move, count = len(numbers) // sizeof(i32)
        path = bytearray((count + 1) * sizeof(Square))
        cdef Square* out = <Square*><char*>path
        out[0] = Square(start[0], start[1])
        for move in range(count):
            if moves[move] >= self.count:
                return None
            if self.land(out[move], self.offsets[moves[move]], out + move + 1) == OUTSIDE:
                return None
        return path


cdef inline i64 modulo(i64 number, i64 divisor) noexcept nogil:
    return (number % divisor + divisor) % divisor
