"""Checked allocations that live exactly as long as the object that made them."""

from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free

cdef enum:
    HEADER = 16  # holds the link to the previous block, and keeps malloc's alignment


cdef class Arena:
    cdef void* zeroed(self, size_t count, size_t size) except NULL:
        if count > (SIZE_MAX - HEADER) // size:
            raise MemoryError()
        cdef void** block = <void**>calloc(1, HEADER + count * size)
        if block == NULL:
            raise MemoryError()
        block[0] = self.newest
        self.newest = block
        return <char*>block + HEADER

    def __dealloc__(self):
        cdef void** block
        while self.newest != NULL:
            block = self.newest
            self.newest = <void**>block[0]
            free(block)
