from ..bits cimport u32, u64
from ..engine cimport Outcome, Search
from ..goal cimport Goal
from ..moves cimport Vertex
from .constraints cimport Checkpoint, Constraints

cdef struct Decision:
    Checkpoint before
    Vertex vertex
    u32 value  # a move or a step


cdef class BranchingSearch(Search):
    cdef Constraints factor
    cdef Decision* decisions
    cdef size_t height
    cdef u32* blame      # by vertex: how often a decision here failed both ways
    cdef bint alive      # whether the decisions so far have settled without conflict
    cdef bint prepared, pushing
    cdef u64 random, failures, restarts
    cdef u64 refuted     # decisions that failed

    cdef int prepare(self, Goal goal, Constraints factor, u64 seed) except -1
    cdef void decide(self, Vertex vertex, u32 value) noexcept nogil
    cdef void apply(self, Vertex vertex, u32 value, bint wanted) noexcept nogil
    cdef Outcome branch(self, u64 limit) noexcept nogil
