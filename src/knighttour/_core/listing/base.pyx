"""Every tour from one start. The pruned search finds each prefix, and an *endgame* its tours."""

from ..bits cimport u32, u64
from ..engine cimport EXHAUSTED, FOUND, RUNNING
from ..goal cimport Goal
from ..moves cimport Vertex
from ..search.pruned cimport PrunedSearch
from ..search.queue cimport no_moves
from ..watch cimport Watch
from .batch cimport Batch


cdef class Listing(PrunedSearch):
    def __init__(self, Goal goal, options, edge):
        """`edge` is None, or two squares: a given one, and one that must come next to it."""
        cdef Vertex source, target
        PrunedSearch.__init__(self, goal, options)
        if edge is not None:
            source, target = [goal.graph.read(square) for square in edge]
            self.factor.force(source, goal.graph.move_to(source, target))

    def following(self, Watch watch, u64 work, u32 most):
        """The next tours, `most` if they come fast; none if `work` nodes go by; None at the end."""
        cdef Batch batch = Batch(self.graph, most)
        if self.outcome == FOUND:
            self.outcome = RUNNING
        if self.drive(watch, work) == EXHAUSTED:
            return None
        cdef u64 nodes = self.nodes, before = watch.nodes - nodes
        with nogil:
            if self.outcome == FOUND:
                batch.add(self.path, before + self.nodes)
                while batch.count < most and self.has_another_soon():
                    batch.add(self.path, before + self.nodes)
        watch.nodes += self.nodes - nodes
        watch.backtracks += self.nodes - nodes
        return batch

    def cut(self, u32 length):
        """Leave the prefix of this length, which leads to no further tour."""
        cdef u32 depth
        self.leave_endgame()
        for depth in range(length, self.depth + 1):
            self.untried[depth] = no_moves()

    cdef bint has_another_soon(self) except -1 nogil:
        """If so, it is on the path."""
        return False

    cdef void leave_endgame(self) noexcept:
        pass
