"""What all searches share: they run in short bursts, so they can stop and go on."""

from libc.stdint cimport UINT64_MAX
from libc.string cimport memcpy

from .arena cimport Arena
from .bits cimport clock_seconds, u64
from .goal cimport Goal
from .moves cimport Vertex
from .route cimport Listed, blank_route
from .watch cimport Watch

from .._errors import SearchLimitError

cdef double SECONDS_WITHOUT_GIL = 0.01
cdef enum:
    NODES_WITH_GIL = 256


cdef class Search(Arena):
    cdef int set_up(self, Goal goal, u64 burst) except -1:
        self.graph, self.goal = goal.graph, goal
        self.burst = max(burst, <u64>1)
        self.route = blank_route(goal.graph)
        self.path = self.route.cells
        return 0

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        """Search on, and return at the latest when `nodes` reaches `limit`."""
        return EXHAUSTED

    cdef u64 taken_back(self) noexcept:
        return self.nodes - (0 if self.outcome == EXHAUSTED else self.depth)

    def standing(self):
        """The path so far, if this search has one."""

    def without_limits(self):
        """For a search that is sure to end in a moment."""
        self.ignores_limits = True
        return self

    cdef Outcome drive(self, Watch watch, u64 pause=UINT64_MAX) except *:
        """Advance until there is an answer, `nodes` reaches `pause`, or the watch raises."""
        cdef u64 nodes_before = watch.nodes - self.nodes
        cdef u64 backtracks_before = watch.backtracks - self.taken_back()
        cdef u64 allowed = UINT64_MAX if self.ignores_limits else watch.max_nodes - nodes_before
        allowed = min(allowed, pause)
        if self.nodes == 0 and allowed and self.graph.size <= NODES_WITH_GIL:
            # Many searches are over in less time than it takes to hand over the GIL.
            self.outcome = self.advance(min(allowed, self.burst, <u64>NODES_WITH_GIL))
        while True:
            if self.outcome == RUNNING:
                with nogil:
                    advance_awhile(self, allowed)
            watch.nodes = nodes_before + self.nodes
            watch.backtracks = backtracks_before + self.taken_back()
            if self.outcome != RUNNING:
                return self.outcome
            if not self.ignores_limits:
                try:
                    watch.check()
                except SearchLimitError as error:
                    error._route = self.standing()
                    raise
            if self.nodes >= pause:
                return RUNNING

    def turn(self, Watch watch, u64 work):
        """Search on for so many nodes: True at a tour, False if there is none, or else None."""
        cdef Outcome outcome = self.drive(watch, self.nodes + work)
        return None if outcome == RUNNING else outcome == FOUND

    def run(self, Watch watch):
        """The first tour, or None once the search has proved that there is none."""
        return self.route if self.drive(watch) == FOUND else None


cdef class PathSearch(Search):
    """A search that extends one path, square by square."""

    def standing(self):
        cdef Listed route = blank_route(self.graph)
        route.length = self.depth
        with nogil:
            memcpy(route.cells, self.path, self.depth * sizeof(Vertex))
        return route


cdef void advance_awhile(Search search, u64 allowed) noexcept nogil:
    cdef double pause = clock_seconds() + SECONDS_WITHOUT_GIL
    while search.outcome == RUNNING and search.nodes < allowed and clock_seconds() < pause:
        search.outcome = search.advance(min(allowed, search.nodes + search.burst))
