"""In place of `_core/moves.pxd`, which says what these names mean."""

from .._core.bits cimport u64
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
    # By halving. Without the CPU's own count, the compiler would call a function.
    moves -= moves >> 1 & 0x5555555555555555ULL
    moves = (moves & 0x3333333333333333ULL) + (moves >> 2 & 0x3333333333333333ULL)
    return (moves + (moves >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56
