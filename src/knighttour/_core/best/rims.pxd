cimport cython

from ..bits cimport i32, i64
from ..moves cimport Square

cdef enum:
    DEEPEST = 4
    LONGEST_PERIOD = 8

cdef struct Steps:
    # From a square to its two mates.
    Square one
    Square other


@cython.final
cdef class Rim:
    cdef i32 depth, period
    cdef bint is_side        # or else a top
    cdef readonly object cost  # of each square of its length, as a fraction
    cdef Steps steps[DEEPEST][LONGEST_PERIOD]
    cdef i32 lines           # that meet one period
    cdef i32 partners[2 * LONGEST_PERIOD]  # by line: how many lines on it turns that one back into

    cdef inline Steps at(self, Square square) noexcept:
        if self.is_side:
            return self.steps[square.col][square.row % self.period]
        return self.steps[square.row][square.col % self.period]


cdef inline i64 line_of(Square square) noexcept:
    return 2 * <i64>square.row + square.col
