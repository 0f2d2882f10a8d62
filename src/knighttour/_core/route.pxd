cimport cython
from cpython.object cimport PyTypeObject

from .arena cimport Arena
from .bits cimport i32, i64, u32, u64
from .moves cimport Square, Vertex

cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items)

cdef struct Window:
    i32 top
    i32 bottom
    i32 left
    i32 right


cdef class Route(Arena):
    cdef readonly i32 rows, cols
    cdef readonly i64 length
    cdef readonly u64 listed_at  # the nodes of the listing that found it; else 0
    cdef public str fewest       # the measure that was to be least, if any
    cdef public i64 bound        # on that; or on the length, if it was to be the longest; else 0
    cdef public bint stays_open  # since the move between its ends would cross it
    cdef public bint is_stuck    # whether it is only where a search stood
    cdef bint has_arrays         # whether any was filled from it, which its tour may have kept

    cdef tuple claims(self)
    cdef int prepare_steps(self) except -1
    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil
    cdef void write_steps(self, Window window, void* out, bint wide) noexcept nogil


@cython.final
cdef class Listed(Route):
    cdef Vertex* cells
    cdef u32 origin, stride
    cdef i32* steps


cdef inline object new_tour(kind, shape, Route route, stats):
    """As `tour_of` makes one, without its Python code."""
    tour = PyType_GenericAlloc(<PyTypeObject*>kind, 0)
    tour._shape, tour._route, tour._stats = shape, route, stats
    return tour
