from ..arena cimport Arena
from ..bits cimport u8, u64
from ..moves cimport Square


cdef class Trials(Arena):
    cdef u64 repeat(self, Square start, u64 first_seed, u64 trials, u8* stuck) noexcept nogil
