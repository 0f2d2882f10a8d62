"""Checked allocations that live exactly as long as the object that made them."""

from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free, malloc

from .bits cimport CHECKED, expect_use


cdef void* allocate(Arena arena, size_t count, size_t size, bint clears) except NULL:
    if count > (SIZE_MAX - sizeof(Block)) // size:
        raise MemoryError()
    cdef size_t whole = sizeof(Block) + (0 if CHECKED else count * size)
    cdef Block* block = <Block*>(calloc(1, whole) if clears else malloc(whole))
    if block == NULL:
        raise MemoryError()
    block.previous, arena.newest = arena.newest, block
    if not CHECKED:
        return block + 1
    # Apart, so that a sanitizer guards both of its ends.
    block.apart = calloc(count, size) if clears else malloc(count * size)
    if block.apart == NULL:
        raise MemoryError()
    return block.apart


cdef class Arena:
    cdef void* zeroed(self, size_t count, size_t size) except NULL:
        return allocate(self, count, size, True)

    cdef void* unset(self, size_t count, size_t size) except NULL:
        """For a list that may grow so long, and seldom does. It costs only what is written."""
        return allocate(self, count, size, False)

    cdef void* dense(self, size_t count, size_t size) except NULL:
        """Zeroed, for an array that will be written all over."""
        cdef void* memory = self.zeroed(count, size)
        expect_use(memory, count * size)
        return memory

    def __dealloc__(self):
        cdef Block* block
        while self.newest != NULL:
            block, self.newest = self.newest, self.newest.previous
            if CHECKED:
                free(block.apart)
            free(block)
