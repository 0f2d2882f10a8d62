cimport cython

from ..bits cimport i64, u32, u64
from ..engine cimport Outcome
from ..moves cimport MOVES, Vertex
from .lanes cimport LaneSearch
from .sprint cimport Sprint


@cython.final
cdef class HeuristicSearch(LaneSearch):
    cdef u64 limit
    cdef Vertex next_vertex  # of the climb; 0 once that has met a dead end
    cdef u32 dead_end        # the depth of that
    cdef bint is_steady      # whether a move changes the `outwards` of the next ones by constants,
    cdef i64 drift[MOVES][MOVES]  # which are these
    cdef Sprint* sprint      # while the counts are in its planes

    cdef bint find_drifts(self) noexcept
    cdef int end_sprint(self) except -1
    cdef void go_on_sprinting(self) noexcept nogil
    cdef Outcome go_on_climbing(self, u64 limit) except -1 nogil
