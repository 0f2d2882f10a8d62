"""Checked allocations that live exactly as long as the object that made them."""

from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free

from .bits cimport CHECKED


cdef class Arena:
    cdef void* zeroed(self, size_t count, size_t size) except NULL:
        if count > (SIZE_MAX - sizeof(Block)) // size:
            raise MemoryError()
        cdef Block* block = <Block*>calloc(1, sizeof(Block) + (0 if CHECKED else count * size))
        if block == NULL:
            raise MemoryError()
        block.previous, self.newest = self.newest, block
        if not CHECKED:
            return block + 1
        block.apart = calloc(count, size)  # so that a sanitizer guards both of its ends
        if block.apart == NULL:
            raise MemoryError()
        return block.apart

    def __dealloc__(self):
        cdef Block* block
        while self.newest != NULL:
            block, self.newest = self.newest, self.newest.previous
            if CHECKED:
                free(block.apart)
            free(block)
