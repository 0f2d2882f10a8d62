cimport cython

from ..bits cimport u8, u64
from ..moves cimport Cell
from ..engine cimport PathSearch
from .ranking cimport Ranking


@cython.final
cdef class HeuristicSearch(PathSearch):
    cdef u8* access
    cdef Ranking ranking
    cdef bint one_pass
    cdef u64 limit
    cdef Cell next_cell  # 0 at a dead end
