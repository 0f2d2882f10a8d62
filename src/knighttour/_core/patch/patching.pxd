cimport cython

from ..arena cimport Arena
from ..bits cimport u32, u64
from ..graph cimport Graph
from .matching cimport Link, Matching
from .segments cimport Segments

cdef enum:
    SMALL_BUDGET = 200  # which mostly does for mending round an exit


@cython.final
cdef class Patching(Arena):
    cdef Graph graph
    cdef Matching matching
    cdef Segments segments
    cdef Link* exits   # moves from one piece to another
    cdef u32 exit_count
    cdef u64 forced    # exits so far
    cdef u64 traded
    cdef u64 most_work  # of the matching, after which only small budgets are spent

    cdef int trade_all(self) except -1 nogil
    cdef u32 force_exits(self, u64 budget, bint may_lose) except? 0 nogil
