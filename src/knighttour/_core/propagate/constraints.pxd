from ..bits cimport u32, u64
from ..goal cimport Goal
from ..moves cimport Vertex
from .edges cimport Mark
from .two_factor cimport TwoFactor

cdef struct Checkpoint:
    Mark edges
    size_t steps


cdef class Constraints(TwoFactor):
    # With a symmetry:
    cdef Vertex* image     # by vertex: where that takes it
    cdef int copies        # how many other vertices it takes one to, when repeated
    cdef u32 pivot_counts  # bit n: a tour may have n moves that are their own image

    cdef int begin(self, Goal goal, u64* random) except -1
    cdef void pin(self, Vertex vertex, u32 step) noexcept nogil
    cdef bint may_have(self, Vertex vertex, u32 step) noexcept nogil
    cdef Checkpoint checkpoint(self) noexcept nogil
    cdef void restore(self, Checkpoint checkpoint) noexcept nogil


cdef Constraints constraints_for(Goal goal)
