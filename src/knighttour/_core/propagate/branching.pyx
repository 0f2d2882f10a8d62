"""Complete search by yes-or-no decisions, with restarts against an unlucky beginning.

A subclass says what to decide next (`branch`) and what a decision means (`apply`).
The first 2-factor counts as one node a square, and each decision as one more.
A backtrack is a decision that failed.
"""

from ..bits cimport ensure, luby, scramble, u32, u64
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search
from ..goal cimport Goal
from ..moves cimport Vertex
from .constraints cimport Constraints
from .push_relabel cimport push_downhill
from .two_factor cimport UNFINISHED

cdef enum:
    FAILURES_PER_RUN = 24  # times a term of Luby's sequence
    WORTH_PUSHING = 4000   # squares


cdef class BranchingSearch(Search):
    cdef int prepare(self, Goal goal, Constraints factor, u64 seed) except -1:
        self.set_up(goal, goal.graph.size + 64)
        self.random = scramble(seed)
        self.factor = factor
        factor.begin(goal, &self.random)
        self.pushing = goal.graph.size > WORTH_PUSHING and not (goal.clue or self.factor.broken)
        self.pushing &= goal.graph.is_grid()
        self.blame = <u32*>self.zeroed(goal.graph.room, sizeof(u32))
        # A decision that stands has forced an edge or a step, so there are few.
        self.decisions = <Decision*>self.zeroed(goal.graph.size + 1, sizeof(Decision))
        return 0

    cdef u64 nodes_for(self, u64 work) noexcept:
        return work + (0 if self.nodes else self.graph.size)

    cdef u64 taken_back(self) noexcept:
        return self.refuted

    cdef void apply(self, Vertex vertex, u32 value, bint wanted) noexcept nogil:
        pass

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        """Finish `path` (FOUND), see a dead end (EXHAUSTED), or `decide` something."""
        return EXHAUSTED

    cdef void decide(self, Vertex vertex, u32 value) noexcept nogil:
        """Try yes, and if that fails at once, no."""
        ensure(self.height <= self.graph.size)
        self.decisions[self.height] = Decision(self.factor.checkpoint(), vertex, value)
        self.height += 1
        self.nodes += 1
        self.apply(vertex, value, True)
        self.alive = self.factor.settle() or refuse_last(self)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Outcome outcome
        if not self.prepared:
            return first_factor(self, limit)
        if self.alive:
            outcome = self.branch(limit)
            if outcome == FOUND:
                return FOUND
            self.alive &= outcome == RUNNING
        elif self.height == 0:
            return EXHAUSTED
        elif self.failures < FAILURES_PER_RUN * luby(self.restarts):
            self.failures += 1
            self.alive = refuse_last(self)
        else:
            # What was refused before the first decision that still stands is proved.
            self.factor.restore(self.decisions[0].before)
            self.factor.guess(&self.random)
            self.alive = self.factor.settle()
            self.height = self.failures = 0
            self.restarts += 1
        return RUNNING


cdef Outcome first_factor(BranchingSearch search, u64 limit) noexcept nogil:
    # A round at a time: on a large board this is most of the work.
    search.nodes = min(limit, <u64>search.graph.size)
    if search.pushing:
        search.pushing = push_downhill(search.factor)
    elif search.goal.clue or search.factor.broken or search.factor.repair_round() != UNFINISHED:
        search.alive = search.factor.settle()
        search.prepared = search.nodes == search.graph.size
        if not search.alive:
            return EXHAUSTED
    elif search.graph.size > WORTH_PUSHING and not search.graph.is_grid():
        # Most tables need no more than short paths, and pushing looks at the whole board.
        search.pushing = search.factor.has_far_gaps()
    return RUNNING


cdef bint refuse_last(BranchingSearch search) noexcept nogil:
    search.height -= 1
    search.refuted += 1
    cdef Decision decision = search.decisions[search.height]
    search.factor.restore(decision.before)
    search.apply(decision.vertex, decision.value, False)
    if search.factor.settle():
        return True
    search.blame[decision.vertex] += 1
    search.blame[search.factor.culprit] += 1
    return False
