"""The knight's moves, numbered as on a grid."""

from ..moves cimport MOVES, Square

cdef extern from * nogil:
    """
    static const int KT_ROW_STEP[8] = {-1, 1, 2, 2, 1, -1, -2, -2};
    static const int KT_COL_STEP[8] = {2, 2, 1, -1, -2, -2, -1, 1};
    """
    const int ROW_STEP "KT_ROW_STEP"[8]
    const int COL_STEP "KT_COL_STEP"[8]


cdef inline Square jump(Square square, int move) noexcept nogil:
    return Square(square.row + ROW_STEP[move], square.col + COL_STEP[move])


cdef inline int move_between(Square source, Square target) noexcept nogil:
    """The move from one square to the other, or -1."""
    cdef int move
    for move in range(MOVES):
        if target.row - source.row == ROW_STEP[move] and target.col - source.col == COL_STEP[move]:
            return move
    return -1


cdef inline int shade(Square square) noexcept nogil:
    """The square's colour: 0 as the top left corner, or 1."""
    return (square.row ^ square.col) & 1
