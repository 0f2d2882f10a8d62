from .arena cimport Arena
from .bits cimport u32, u64
from .goal cimport Goal
from .graph cimport Graph
from .moves cimport Vertex
from .route cimport Route
from .watch cimport Watch

ctypedef int Outcome

cpdef enum:  # without a name, or Python would load `enum` at each start
    RUNNING    # it can go on
    FOUND      # `route` is a tour
    EXHAUSTED  # it has proved that there is none
    DECLINED   # it leaves the goal to others


cdef class Engine(Arena):
    cdef public Route route
    cdef public bint ignores_limits  # for work that is sure to end in a moment


cdef class Search(Engine):
    cdef Graph graph
    cdef Goal goal
    cdef Vertex* path           # the route's, up to the vertex placed last
    cdef readonly u32 depth     # the path's length
    cdef readonly u64 nodes
    cdef u64 burst              # nodes that surely take no more than a few milliseconds
    cdef Outcome outcome

    cdef int set_up(self, Goal goal, u64 burst) except -1
    cdef Outcome explore(self, u64 limit) except -1 nogil
    cdef u64 nodes_for(self, u64 work) noexcept
    cdef u64 taken_back(self) noexcept
    cdef Outcome drive(self, Watch watch, u64 work) except -1


cdef class PathSearch(Search):
    pass
