cimport cython

from ..arena cimport Arena
from ..bits cimport i32, u8, u32, u64
from ..flood cimport Flood
from ..graph cimport Graph
from ..moves cimport Vertex

cdef enum:
    LONGEST = 6  # steps

cdef struct Cell:
    # A vertex at one step of the way.
    u32 stamp  # of the search that the rest is for
    i32 toll
    i32 rest   # the least from here on, if a way may cross itself


@cython.final
cdef class Detours(Arena):
    cdef Graph graph
    cdef const u8* is_closed  # by vertex: no way may pass it
    cdef const i32* tolls     # by vertex
    cdef i32 noise, crossing  # the most that chance adds to a toll, and the cost of a second visit
    cdef u64 random
    cdef Vertex way[LONGEST]
    cdef Flood flood
    cdef u8** apart           # by vertex, once it is needed: each one's distance from it, plus one
    cdef Cell* cells          # by step, and then by vertex
    cdef Vertex* layer
    cdef Vertex* next_layer
    cdef u8* visits           # by the way in hand
    cdef Vertex trying[LONGEST]
    cdef u32 stamp
    cdef i32 length, least, patience

    cdef int improve(self, Vertex source, Vertex target, int length) except -1 nogil
