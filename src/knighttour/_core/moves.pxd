"""The names for places and moves. `_wide/moves.pxd` has those for graphs of more moves."""

from .bits cimport i32, u8, u32, u64

ctypedef u32 Vertex    # a square's number in a `Graph`; 0 and 1 are never one
ctypedef u8 MoveSet    # bit m stands for a vertex's move m
ctypedef u32 MoveWord  # a register that can hold one

cdef enum:
    MOVES = 8        # the most that a vertex has
    MOVE_BITS = 3    # of a move's number
    DEGREE_BITS = 4  # of a number of moves
    ACCESS_BITS = 5  # that a search keeps for such a number
    QUEUE_WORDS = 1  # that hold the numbers of all moves, and one bit more

cdef struct Square:
    i32 row
    i32 col


cdef inline int count_moves(MoveSet moves) noexcept nogil:
    # The constant is a table of the bit counts of 0 to 15, a hex digit each.
    cdef u64 table = 0x4332322132212110ULL
    return ((table >> 4 * (moves & 15)) & 15) + ((table >> 4 * (moves >> 4)) & 15)
