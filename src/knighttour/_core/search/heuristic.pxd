cimport cython

from ..bits cimport i64, u8, u64
from ..engine cimport PathSearch
from ..moves cimport MOVES, Vertex
from .ranking cimport Ranking


@cython.final
cdef class HeuristicSearch(PathSearch):
    cdef u8* access
    cdef Ranking ranking
    cdef bint one_pass
    cdef u64 limit
    cdef Vertex next_vertex  # 0 at a dead end
    cdef bint is_steady      # whether a move changes the `outwards` of the next ones by constants,
    cdef i64 drift[MOVES][MOVES]  # which are these

    cdef bint find_drifts(self) noexcept
