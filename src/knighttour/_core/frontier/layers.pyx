"""Storage for one layer of the counting sweep: records in buckets of linked chunks.

A bucket's chunks are given back as it is read, so two layers take little more than one.
"""

cimport cython
from libc.stdlib cimport free, malloc

from ..arena cimport Arena
from ..bits cimport u32

cdef enum:
    MOST_SPARE = 256


@cython.final
cdef class Layer(Arena):
    def __init__(self, u32 buckets, u32 threads, u32 limbs):
        self.chains = <Chunk**>self.zeroed(<size_t>buckets * threads, sizeof(Chunk*))
        self.buckets, self.threads, self.limbs = buckets, threads, limbs

    def __dealloc__(self):
        cdef size_t index
        for index in range(<size_t>self.buckets * self.threads):
            free_chain(self.chains[index])


cdef Chunk* take_chunk(Pool* pool) noexcept nogil:
    """An empty chunk, or NULL when memory has run out."""
    cdef Chunk* chunk = pool.spare
    if chunk:
        pool.spare = chunk.next
        pool.spare_count -= 1
    else:
        chunk = <Chunk*>malloc(sizeof(Chunk))
        if not chunk:
            return NULL
        pool.held += 1
    chunk.used = 0
    return chunk


cdef void return_chunk(Pool* pool, Chunk* chunk) noexcept nogil:
    if pool.spare_count == MOST_SPARE:
        free(chunk)
        pool.held -= 1
    else:
        chunk.next, pool.spare = pool.spare, chunk
        pool.spare_count += 1


cdef void free_chain(Chunk* chunk) noexcept nogil:
    cdef Chunk* following
    while chunk:
        following = chunk.next
        free(chunk)
        chunk = following
