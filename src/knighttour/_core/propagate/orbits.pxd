cimport cython

from ..bits cimport u32
from ..moves cimport Cell
from .constraints cimport Constraints


@cython.final
cdef class Images(Constraints):
    cdef int turn[4]
    cdef u32 pivot_counts  # bit n: a tour may have n moves that are their own image
    cdef object given
    cdef size_t reflected  # the changes to the edges that their images already follow
    cdef Cell* on_axis     # the squares that are their own image, or a move from it
    cdef u32 axis_length

    cdef void map_board(self) noexcept nogil
    cdef void reflect(self, Cell cell) noexcept nogil
    cdef bint pivots_fit(self) noexcept nogil
