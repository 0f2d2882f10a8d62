"""The interface of all engines, and the base of those that search a graph node by node."""

from libc.string cimport memcpy

from .arena cimport Arena
from .bits cimport clock_seconds, u64
from .goal cimport Goal
from .moves cimport Vertex
from .route cimport Listed, Route
from .watch cimport Watch

from .._errors import SearchLimitError

cdef double SECONDS_WITHOUT_GIL = 0.01
cdef enum:
    NODES_WITH_GIL = 256

UNLIMITED = 2**63


cdef class Engine(Arena):
    """This one declines every goal."""

    def advance(self, Watch watch, u64 work):
        """Do about so much more work, in the engine's own unit, and give the outcome.

        The watch counts its nodes, and raises at a limit.
        """
        return DECLINED

    def exclude(self, Route route):
        """Go on past a tour that is known. An engine for clues must be able to."""
        raise NotImplementedError

    def standing(self):
        """The path so far, if this engine has one."""


cdef class Search(Engine):
    """It is built from a goal and options, and runs in short bursts without the GIL."""

    cdef int set_up(self, Goal goal, u64 burst) except -1:
        cdef Listed route = goal.graph.blank_route()
        self.graph, self.goal, self.route, self.path = goal.graph, goal, route, route.cells
        self.burst = max(burst, <u64>1)
        return 0

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        """Search on, and return at the latest when `nodes` reaches `limit`."""
        return DECLINED

    cdef u64 nodes_for(self, u64 work) noexcept:
        return work

    cdef u64 taken_back(self) noexcept:
        return 0

    def advance(self, Watch watch, u64 work):
        return self.drive(watch, self.nodes_for(work))

    cdef Outcome drive(self, Watch watch, u64 work) except -1:
        """Explore until there is an outcome, so many more nodes are done, or the watch raises."""
        cdef u64 pause = self.nodes + work, nodes_before = watch.nodes - self.nodes
        cdef u64 backtracks_before = watch.backtracks - self.taken_back()
        cdef u64 allowed = watch.max_nodes - min(nodes_before, watch.max_nodes)
        allowed = pause if self.ignores_limits else min(allowed, pause)
        if self.outcome == RUNNING and self.nodes == 0 < allowed:
            if self.graph.size <= NODES_WITH_GIL:  # over sooner than the GIL is handed over
                self.outcome = self.explore(min(allowed, self.burst, <u64>NODES_WITH_GIL))
        while True:
            if self.outcome == RUNNING:
                with nogil:
                    explore_awhile(self, allowed)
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


cdef class PathSearch(Search):
    """A search that extends one path, vertex by vertex."""

    cdef u64 taken_back(self) noexcept:
        return self.nodes - (0 if self.outcome == EXHAUSTED else self.depth)

    def standing(self):
        cdef Listed route = self.graph.blank_route()
        route.length, route.is_stuck = self.depth, True
        with nogil:
            memcpy(route.cells, self.path, self.depth * sizeof(Vertex))
        return route


cdef int explore_awhile(Search search, u64 allowed) except -1 nogil:
    cdef double pause = clock_seconds() + SECONDS_WITHOUT_GIL
    while search.outcome == RUNNING and search.nodes < allowed and clock_seconds() < pause:
        search.outcome = search.explore(min(allowed, search.nodes + search.burst))
    return 0
