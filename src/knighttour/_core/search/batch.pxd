cimport cython
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport u32, u64
from ..moves cimport Cell
from ..problem cimport Problem
from ..route cimport Listed


@cython.final
cdef class Batch(Arena):
    cdef Problem problem
    cdef Cell* cells
    cdef u64* nodes
    cdef u32 count

    cdef Listed route(self, u32 index)

    cdef inline void add(self, const Cell* path, u64 nodes) noexcept nogil:
        cdef size_t squares = self.problem.squares
        memcpy(self.cells + self.count * squares, path, squares * sizeof(Cell))
        self.nodes[self.count] = nodes
        self.count += 1
