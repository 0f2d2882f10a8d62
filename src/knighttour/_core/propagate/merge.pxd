from ..bits cimport u32, u64
from .branching cimport BranchingSearch
from ..moves cimport Cell
from ..engine cimport Outcome

cdef enum:
    VARIED_ANYWAY = 1024  # squares

cdef struct Piece:
    # A loop of the cover, or its one open path.
    u32 merged_into
    u32 size
    Cell exit_cell   # the most promising unused edge to another piece
    u32 exit_move
    u64 exit_score


cdef class MergeSearch(BranchingSearch):
    cdef u32* piece_of  # by cell, from 1
    cdef Piece* pieces
    cdef u32 piece_count, apart

    cdef bint attempt(self, u64 patience) noexcept nogil


cdef bint join_pieces(MergeSearch search) noexcept nogil
cdef Outcome leave_pieces(MergeSearch search, u64 limit) noexcept nogil
cdef void trace(MergeSearch search) noexcept nogil
