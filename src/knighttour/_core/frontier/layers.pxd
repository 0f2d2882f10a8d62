cimport cython

from ..arena cimport Arena
from ..bits cimport u32, u64

cdef enum:
    CHUNK_WORDS = 2046

cdef struct Chunk:
    Chunk* next
    u64 used
    u64 words[CHUNK_WORDS]

cdef struct Pool:
    # One thread's supply of chunks.
    Chunk* spare
    u32 spare_count
    long long held  # chunks allocated less chunks freed


@cython.final
cdef class Layer(Arena):
    cdef readonly u32 buckets
    cdef u32 threads
    cdef u32 limbs   # 64-bit words in a count
    cdef Chunk** chains  # by thread, then by bucket, so that no lock is needed


cdef Chunk* take_chunk(Pool* pool) noexcept nogil
cdef void return_chunk(Pool* pool, Chunk* chunk) noexcept nogil
cdef void free_chain(Chunk* chunk) noexcept nogil
