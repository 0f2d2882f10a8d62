"""What a search tells its deductions, and asks of them. Steps count from 0.

Without clues, a cover is all there is to deduce, and steps do not matter.
"""

from ..bits cimport u32, u64
from ..moves cimport Cell
from ..problem cimport Problem
from .edges cimport Edges


cdef class Constraints(Cover):
    cdef int begin(self, Problem problem, u64* random) except -1:
        """Take up the problem. Call `settle` next."""
        self.set_up(problem)
        with nogil:
            Edges.settle(self)
            self.guess(random)
        return 0

    cdef void pin(self, Cell cell, u32 step) noexcept nogil:
        """Note that the square has this step."""

    cdef bint may_have(self, Cell cell, u32 step) noexcept nogil:
        return True

    cdef Checkpoint checkpoint(self) noexcept nogil:
        """Take it in a settled state."""
        return Checkpoint(self.now, 0)

    cdef void restore(self, Checkpoint checkpoint) noexcept nogil:
        self.undo(checkpoint.edges)
