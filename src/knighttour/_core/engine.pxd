from .arena cimport Arena
from .bits cimport u32, u64
from .goal cimport Goal
from .graph cimport Graph
from .moves cimport Vertex
from .route cimport Listed
from .watch cimport Watch

cdef enum Outcome:
    RUNNING
    FOUND
    EXHAUSTED


cdef class Search(Arena):
    cdef Graph graph
    cdef Goal goal
    cdef readonly Listed route
    cdef Vertex* path             # the route's cells, up to the square placed last
    cdef readonly u32 depth     # the path's length
    cdef readonly u64 nodes
    cdef u64 burst              # nodes that surely take no more than a few milliseconds
    cdef Outcome outcome
    cdef bint ignores_limits

    cdef int set_up(self, Goal goal, u64 burst) except -1
    cdef Outcome advance(self, u64 limit) noexcept nogil
    cdef u64 taken_back(self) noexcept
    cdef Outcome drive(self, Watch watch, u64 pause=*) except *


cdef class PathSearch(Search):
    pass
