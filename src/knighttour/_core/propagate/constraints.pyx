"""What a search tells its deductions, and asks of them. Steps count from 0.

Without clues, a 2-factor is all there is to deduce, and steps do not matter.
"""

from ..bits cimport u32, u64
from ..goal cimport Goal
from ..moves cimport Vertex
from .edges cimport Edges
from .two_factor cimport TwoFactor


cdef class Constraints(TwoFactor):
    cdef int begin(self, Goal goal, u64* random) except -1:
        """Take up the goal. Call `settle` next."""
        self.set_up(goal)
        with nogil:
            Edges.settle(self)
            self.guess(random)
        return 0

    cdef void pin(self, Vertex vertex, u32 step) noexcept nogil:
        """Note that the square has this step."""

    cdef bint may_have(self, Vertex vertex, u32 step) noexcept nogil:
        return True

    cdef Checkpoint checkpoint(self) noexcept nogil:
        """Take it in a settled state."""
        return Checkpoint(self.now, 0)

    cdef void restore(self, Checkpoint checkpoint) noexcept nogil:
        self.undo(checkpoint.edges)


cdef Constraints constraints_for(Goal goal):
    """The others load when first used."""
    if goal.symmetry is not None:
        from .orbits import Orbits
        return Orbits()
    if goal.clue:
        from .step_sets import StepSets
        return StepSets()
    return Constraints()
