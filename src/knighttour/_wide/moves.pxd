"""In place of `_core/moves.pxd`, which says what these names mean."""

from .._core.bits cimport count_ones, u64
from .._core.moves cimport Square, Vertex

ctypedef u64 MoveSet
ctypedef u64 MoveWord

cdef enum:
    MOVES = 63
    MOVE_BITS = 6
    DEGREE_BITS = 6
    ACCESS_BITS = 6
    QUEUE_WORDS = 6


cdef inline int count_moves(MoveSet moves) noexcept nogil:
    return count_ones(moves)
