from ..arena cimport Arena
from ..bits cimport u32, u64
from ..graph cimport Graph
from ..moves cimport Vertex

cdef struct Pass:
    Vertex start
    u32 length    # that it came to
    u64 seed
    Vertex* path  # NULL if it is not wanted


cdef class Trials(Arena):
    cdef Graph graph

    cdef int make(self, Pass* passes, size_t count) except -1 nogil
