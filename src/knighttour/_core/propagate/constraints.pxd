from ..bits cimport u32, u64
from ..moves cimport Cell
from ..problem cimport Problem
from .two_factor cimport Cover
from .edges cimport Mark

cdef struct Checkpoint:
    Mark edges
    size_t steps


cdef class Constraints(Cover):
    cdef int begin(self, Problem problem, u64* random) except -1
    cdef void pin(self, Cell cell, u32 step) noexcept nogil
    cdef bint may_have(self, Cell cell, u32 step) noexcept nogil
    cdef Checkpoint checkpoint(self) noexcept nogil
    cdef void restore(self, Checkpoint checkpoint) noexcept nogil
