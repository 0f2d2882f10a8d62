from ..bits cimport u32, u64
from ..engine cimport Outcome
from ..goal cimport Goal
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

    cdef MergeSearch begin(self, Goal goal, u64 seed, bint varied)
    cdef bint attempt(self, u64 patience) except -1 nogil


cdef inline MergeSearch merge_search(Goal goal, u64 seed, bint varied):
    """For an engine that solves a part of its goal this way."""
    return (<MergeSearch>MergeSearch.__new__(MergeSearch)).begin(goal, seed, varied)


cdef bint join_pieces(MergeSearch search) noexcept nogil
cdef Outcome leave_pieces(MergeSearch search, u64 limit) noexcept nogil
cdef u32 read_tour(MergeSearch search) noexcept nogil
