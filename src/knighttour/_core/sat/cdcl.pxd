cimport cython

from ..bits cimport u8, u32, u64
from ..engine cimport Outcome
from .activity cimport Activity
from .clauses cimport Literal, Variable
from .propagation cimport Propagator


@cython.final
cdef class Solver(Propagator):
    cdef Activity order
    cdef u32* level_start  # by level: its decision's place in the trail
    cdef u64* level_stamp  # by level: the last conflict whose clause had a literal of it
    cdef u8* mark          # by variable, while a conflict is analysed
    cdef Variable* marked
    cdef Literal* learnt
    cdef u32 marked_count, learnt_size
    cdef u64 conflicts, restarts, restart_at, reductions, reduce_at

    cdef Outcome solve(self, u64 conflicts, u64 ticks) noexcept nogil
    cdef void backtrack(self, u32 level) noexcept nogil
