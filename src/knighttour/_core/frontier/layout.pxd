from ..arena cimport Arena
from ..bits cimport i64
from ..moves cimport Vertex

cdef struct Edge:
    i64 target
    i64 name     # what a walk back through the layers calls it
    bint twists


cdef class Layout(Arena):
    cdef object goal           # in which a loop is closed, even if both of its ends are given
    cdef readonly i64 width    # of its frontier
    cdef readonly double peak  # its states at the worst step, as estimated for a table
    cdef public int repeats    # how often the sweep finds each tour

    cdef i64 last        # the last vertex
    cdef i64 all_seated  # the step from which no vertex waits for a slot
    cdef int slots
    cdef int lookahead   # how many later vertices may be short of neighbours
    cdef int spare[2]    # by colour, the ends that may lie anywhere
    cdef bint closed
    cdef bint twisted    # whether a tour must have an odd number of edges that twist

    cdef int slot_of(self, i64 vertex) noexcept
    cdef i64 first_in(self, int slot) noexcept
    cdef i64 heir_of(self, i64 vertex) noexcept
    cdef bint is_on_frontier(self, i64 vertex, i64 step) noexcept
    cdef int first_code(self, i64 vertex) noexcept
    cdef int colour(self, i64 vertex) noexcept
    cdef int edges(self, i64 vertex, const Edge** found) noexcept
    cdef list moves_of(self, list edges)
    cdef Vertex vertex_at(self, i64 number) noexcept
