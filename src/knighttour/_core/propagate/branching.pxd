from ..bits cimport u32, u64
from .constraints cimport Checkpoint, Constraints
from ..moves cimport Cell
from ..problem cimport Problem
from ..engine cimport Outcome, Search

cdef struct Decision:
    Checkpoint before
    Cell cell
    u32 value  # a move or a step


cdef class BranchingSearch(Search):
    cdef Constraints cover
    cdef Decision* decisions
    cdef size_t height
    cdef u32* blame      # by cell: how often a decision here failed both ways
    cdef bint alive      # whether the decisions so far have settled without conflict
    cdef bint prepared, pushing
    cdef u64 random, failures, restarts
    cdef u64 refuted     # decisions that failed

    cdef int prepare(self, Problem problem, Constraints cover, u64 seed) except -1
    cdef void decide(self, Cell cell, u32 value) noexcept nogil
    cdef void apply(self, Cell cell, u32 value, bint wanted) noexcept nogil
    cdef Outcome branch(self, u64 limit) noexcept nogil
