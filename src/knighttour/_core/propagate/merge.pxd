from ..bits cimport u32, u64
from ..engine cimport Outcome
from ..moves cimport Vertex
from .branching cimport BranchingSearch
from .loops cimport Pieces

cdef enum:
    VARIED_ANYWAY = 1024  # squares

cdef struct Exit:
    # The most promising unused edge from one piece to another.
    Vertex vertex
    u32 move
    u64 score


cdef class MergeSearch(BranchingSearch):
    cdef Pieces pieces
    cdef Exit* exits  # by piece

    cdef bint attempt(self, u64 patience) noexcept nogil


cdef bint join_pieces(MergeSearch search) noexcept nogil
cdef Outcome leave_pieces(MergeSearch search, u64 limit) noexcept nogil
cdef void read_tour(MergeSearch search) noexcept nogil
