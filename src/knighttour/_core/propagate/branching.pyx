"""Complete search by yes-or-no decisions, with restarts against an unlucky beginning.

A subclass says what to decide next (`branch`) and what a decision means (`apply`).
The first cover counts as one node a square, and each decision as one more.
A backtrack is a decision that failed.
"""

from ..bits cimport ensure, luby, scramble, u32, u64
from .two_factor cimport UNFINISHED
from .push_relabel cimport push_downhill
from ..moves cimport Cell
from ..problem cimport Problem
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search
from ..watch cimport Watch
from .constraints cimport Constraints

cdef enum:
    FAILURES_PER_RUN = 24  # times a term of Luby's sequence
    WORTH_PUSHING = 4000   # squares


cdef class BranchingSearch(Search):
    cdef int prepare(self, Problem problem, Constraints cover, u64 seed) except -1:
        self.set_up(problem, problem.squares + 64)
        self.random = scramble(seed)
        self.cover = cover
        cover.begin(problem, &self.random)
        self.pushing = problem.squares > WORTH_PUSHING and not (problem.clue or self.cover.broken)
        self.blame = <u32*>self.zeroed(problem.cells, sizeof(u32))
        # A decision that stands has forced an edge or a step, so there are few.
        self.decisions = <Decision*>self.zeroed(problem.squares + 1, sizeof(Decision))
        return 0

    def turn(self, Watch watch, u64 work):
        return Search.turn(self, watch, work + (0 if self.nodes else self.problem.squares))

    cdef u64 taken_back(self) noexcept:
        return self.refuted

    cdef void apply(self, Cell cell, u32 value, bint wanted) noexcept nogil:
        pass

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        """Finish `path` (FOUND), see a dead end (EXHAUSTED), or `decide` something."""
        return EXHAUSTED

    cdef void decide(self, Cell cell, u32 value) noexcept nogil:
        """Try yes, and if that fails at once, no."""
        ensure(self.height <= self.problem.squares)
        self.decisions[self.height] = Decision(self.cover.checkpoint(), cell, value)
        self.height += 1
        self.nodes += 1
        self.apply(cell, value, True)
        self.alive = self.cover.settle() or refuse_last(self)

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        cdef Outcome outcome
        if not self.prepared:
            return first_cover(self, limit)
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
            self.cover.restore(self.decisions[0].before)
            self.cover.guess(&self.random)
            self.alive = self.cover.settle()
            self.height = self.failures = 0
            self.restarts += 1
        return RUNNING


cdef Outcome first_cover(BranchingSearch search, u64 limit) noexcept nogil:
    # A round at a time: on a large board this is most of the work.
    search.nodes = min(limit, <u64>search.problem.squares)
    if search.pushing:
        search.pushing = push_downhill(search.cover)
    elif search.problem.clue or search.cover.broken or search.cover.repair_round() != UNFINISHED:
        search.alive = search.cover.settle()
        search.prepared = search.nodes == search.problem.squares
        if not search.alive:
            return EXHAUSTED
    return RUNNING


cdef bint refuse_last(BranchingSearch search) noexcept nogil:
    search.height -= 1
    search.refuted += 1
    cdef Decision decision = search.decisions[search.height]
    search.cover.restore(decision.before)
    search.apply(decision.cell, decision.value, False)
    if search.cover.settle():
        return True
    search.blame[decision.cell] += 1
    search.blame[search.cover.culprit] += 1
    return False
