cimport cython

from .arena cimport Arena
from .bits cimport u8, u16, u32
from .graph cimport Graph
from .moves cimport MoveSet, Vertex


@cython.final
cdef class Flood(Arena):
    cdef Graph graph
    cdef const MoveSet* moves  # those that it follows; at first the graph's
    cdef u8* seen              # a vertex that is marked beforehand blocks the way
    cdef Vertex* reached       # the source, and then layer after layer
    cdef u32 size, layer       # of that list, and where its last layer begins
    cdef u32 distance          # of that layer

    cdef void begin(self, Vertex source) noexcept nogil
    cdef bint spread(self) noexcept nogil
    cdef void fill(self, Vertex source) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef void measure(self, Vertex source, u32 most, u16* apart) noexcept nogil

    cdef inline void begin_empty(self) noexcept nogil:
        self.size = self.layer = self.distance = 0

    cdef inline void add_source(self, Vertex source) noexcept nogil:
        """Before it spreads."""
        self.reached[self.size], self.seen[source] = source, True
        self.size += 1
