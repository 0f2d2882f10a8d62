cimport cython

from ..bits cimport u8, u32
from ..moves cimport MOVES, Vertex
from .constraints cimport Constraints


@cython.final
cdef class Orbits(Constraints):
    cdef Vertex* image     # by vertex: where the symmetry takes it
    cdef u8* move_images   # and each of its moves; on a grid, one row serves all
    cdef int copies        # how many other vertices it takes one to, when repeated
    cdef u32 pivot_counts  # bit n: a tour may have n moves that are their own image
    cdef size_t reflected  # the changes to the edges that their images already follow
    cdef Vertex* on_axis     # the squares that are their own image, or a move from it
    cdef u32 axis_length

    cdef void map_moves(self) noexcept nogil
    cdef void reflect(self, Vertex vertex) noexcept nogil
    cdef bint pivots_fit(self) noexcept nogil

    cdef inline u8* images_at(self, Vertex vertex) noexcept nogil:
        return self.move_images + (0 if self.graph.is_grid() else MOVES * <size_t>vertex)
