cimport cython

from ..arena cimport Arena
from ..bits cimport i64
from ..moves cimport Square

cdef enum:
    OUTSIDE = -1

cdef struct Offset:
    i64 deep
    i64 down
    i64 right


@cython.final
cdef class Surface(Arena):
    cdef i64 layers, height, cols
    cdef bint joins_rows, joins_cols, twists
    cdef Offset* offsets  # in ascending order
    cdef int count

    cdef int land(self, Square source, Offset offset, Square* target) noexcept nogil
    cdef int number_of(self, Square source, Square target) noexcept nogil


cdef inline bint cross(Square ours, Square start, Square theirs) noexcept nogil:
    """Whether a move from the origin and one from `start` meet within both."""
    cdef i64 whole = area(ours, theirs), sign = 1 if whole > 0 else -1
    cdef i64 along_ours = sign * area(start, theirs), along_theirs = sign * area(start, ours)
    return 0 < along_ours < sign * whole and 0 < along_theirs < sign * whole


cdef inline i64 area(Square one, Square other) noexcept nogil:
    return <i64>one.row * other.col - <i64>one.col * other.row
