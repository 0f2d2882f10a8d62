cimport cython

from ..arena cimport Arena
from ..bits cimport i32, i64
from ..graph cimport Graph
from ..moves cimport Vertex


@cython.final
cdef class Shortages(Arena):
    cdef Graph graph
    cdef Vertex* leader  # by vertex, towards that of its set; 0 if it is in none
    cdef i32* lack       # by leader
    cdef i64 room[2]     # by colour: the links that its vertices take,
    cdef i64 waste[2]    # how many of those the sets go without if no path ends in them,
    cdef i64 odd[2]      # and in how many sets an end saves one

    cdef void forget(self, Vertex vertex) noexcept nogil
    cdef i64 most_links(self, int colour, int ends) noexcept nogil
