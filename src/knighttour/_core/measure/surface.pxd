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
