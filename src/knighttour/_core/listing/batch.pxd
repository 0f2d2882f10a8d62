cimport cython
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport u32, u64
from ..graph cimport Graph
from ..moves cimport Vertex
from ..route cimport Listed


@cython.final
cdef class Batch(Arena):
    cdef Graph graph
    cdef bytes memory  # which need not be cleared, as that of an arena is
    cdef Vertex* cells
    cdef u64* nodes
    cdef u32 count

    cdef Listed route(self, u32 index)

    cdef inline void write(self, u32 index, Listed route) noexcept:
        cdef size_t squares = self.graph.size
        memcpy(route.cells, self.cells + index * squares, squares * sizeof(Vertex))
        route.listed_at = self.nodes[index]

    cdef inline void add(self, const Vertex* path, u64 nodes) noexcept nogil:
        cdef size_t squares = self.graph.size
        memcpy(self.cells + self.count * squares, path, squares * sizeof(Vertex))
        self.nodes[self.count] = nodes
        self.count += 1
