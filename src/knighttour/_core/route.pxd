cimport cython

from .arena cimport Arena
from .bits cimport i32, i64, u32, u64
from .graph cimport Graph
from .moves cimport Square, Vertex

cdef struct Window:
    i32 top
    i32 bottom
    i32 left
    i32 right


cdef class Route(Arena):
    cdef readonly i32 rows, cols
    cdef readonly i64 length
    cdef readonly u64 listed_at  # the nodes of the listing that found it; else 0
    cdef bint has_arrays         # whether any was filled from it, which its tour may have kept

    cdef int prepare_steps(self) except -1
    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil
    cdef void write_steps(self, Window window, void* out, bint wide) noexcept nogil


@cython.final
cdef class Listed(Route):
    cdef Vertex* cells
    cdef u32 origin, stride
    cdef i32* steps


cdef Listed blank_route(Graph graph)
