from ..bits cimport u32, u64
from ..goal cimport Goal
from ..moves cimport Vertex
from .edges cimport Mark
from .two_factor cimport TwoFactor

cdef struct Checkpoint:
    Mark edges
    size_t steps


cdef class Constraints(TwoFactor):
    cdef int begin(self, Goal goal, u64* random) except -1
    cdef void pin(self, Vertex vertex, u32 step) noexcept nogil
    cdef bint may_have(self, Vertex vertex, u32 step) noexcept nogil
    cdef Checkpoint checkpoint(self) noexcept nogil
    cdef void restore(self, Checkpoint checkpoint) noexcept nogil


cdef Constraints constraints_for(Goal goal)
