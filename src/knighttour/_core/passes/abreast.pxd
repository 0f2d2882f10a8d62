cimport cython

from ..bits cimport i64, u8, u32, u64
from ..moves cimport MOVES
from ..search.ranking cimport Ranking
from .trials cimport Trials

cdef extern from "passes/windows.h" nogil:
    ctypedef struct Windows "kt_windows":
        i64 offset[8]
        u8 lowering[64]
        u8 counts[4][16]
        u8 ties[16]

    u32 lower_and_choose "kt_lower_and_choose"(
        u8* square, const Windows* windows, int pairs, u64 ties
    )


@cython.final
cdef class Passes(Trials):
    cdef u8* untouched  # the counts of the empty board
    cdef Ranking ranking
    cdef u8 order[MOVES]
    cdef u64* ties      # by vertex, a byte a move; NULL if they do not fit in that
    cdef u64 jitter     # the bits of each byte's noise that are added
    cdef int pairs      # of windows; 0 if it goes without
    cdef Windows windows

    cdef int tabulate_ties(self) except -1
    cdef void find_windows(self) noexcept
