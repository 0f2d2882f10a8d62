"""What all searches share: they run in short bursts, so they can stop and go on."""

from .bits cimport clock_seconds, u64
from .moves cimport Cell
from .problem cimport Problem
from .route cimport listed
from .watch cimport Watch

cdef double SECONDS_WITHOUT_GIL = 0.01


cdef class Search(Arena):
    cdef int set_up(self, Problem problem, u64 burst) except -1:
        self.problem = problem
        self.burst = max(burst, <u64>1)
        self.path = <Cell*>self.zeroed(problem.squares + 1, sizeof(Cell))
        return 0

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        """Search on, and return at the latest when `nodes` reaches `limit`."""
        return EXHAUSTED

    cdef Outcome drive(self, Watch watch) except *:
        """Advance until there is an answer, or the watch raises."""
        cdef u64 nodes_before = watch.nodes - self.nodes
        cdef u64 backtracks_before = watch.backtracks - (self.nodes - self.depth)
        cdef u64 allowed = watch.max_nodes - nodes_before
        cdef double pause
        while self.outcome == RUNNING:
            with nogil:
                pause = 0
                while self.outcome == RUNNING and self.nodes < allowed:
                    self.outcome = self.advance(min(allowed, self.nodes + self.burst))
                    if self.outcome != RUNNING:
                        break
                    if pause == 0:
                        pause = clock_seconds() + SECONDS_WITHOUT_GIL
                    elif clock_seconds() > pause:
                        break
            if self.outcome == EXHAUSTED:
                self.depth = 0
            watch.nodes = nodes_before + self.nodes
            watch.backtracks = backtracks_before + self.nodes - self.depth
            if self.outcome == RUNNING:
                watch.check()
        return self.outcome

    def run(self, Watch watch):
        """The first tour, or None once the search has proved that there is none."""
        if self.drive(watch) == EXHAUSTED:
            return None
        return listed(self.problem, self.path)
