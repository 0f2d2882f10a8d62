from ..propagate.constraints cimport Checkpoint, Constraints
from .backtrack cimport Backtracking


cdef class PrunedSearch(Backtracking):
    cdef Constraints factor
    cdef Checkpoint* checkpoints  # by depth

    cdef bint is_long_enough(self) noexcept nogil
