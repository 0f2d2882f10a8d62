cimport cython

from ..bits cimport u32
from ..moves cimport MoveSet, Vertex
from .constraints cimport Constraints

cdef struct MoveMap:
    # The image of each set of the first four moves, and of the last four.
    MoveSet low[16]
    MoveSet high[16]


@cython.final
cdef class Orbits(Constraints):
    cdef MoveMap* maps     # by vertex, where the symmetry takes its moves; on a grid, one for all
    cdef size_t reflected  # the changes to the edges that their images already follow
    cdef Vertex* on_axis   # the squares that are their own image, or a move from it
    cdef u32 axis_length

    cdef void map_moves(self) noexcept nogil
    cdef void reflect(self, Vertex vertex) noexcept nogil
    cdef bint pivots_fit(self) noexcept nogil

    cdef inline MoveMap* map_at(self, Vertex vertex) noexcept nogil:
        return self.maps + (0 if self.graph.is_grid() else vertex)
