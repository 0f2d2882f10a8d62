"""Accessibility counts, and Warnsdorff's ranking of the moves from a square."""

from ..bits cimport i32, i64, u8, u64
from ..moves cimport COL_STEP, ROW_STEP, Cell, Square
from ..problem cimport Problem

# A cell's byte is its number of unvisited neighbours, plus TAKEN once it is visited.
# Holes and padding are always TAKEN, with room to be counted down eight times.
cdef enum:
    TAKEN = 32
    ABSENT = TAKEN + 8

cdef enum Ties:
    BY_ORDER
    BY_EDGE
    BY_CHANCE
    BY_EDGE_AND_CHANCE

cdef enum:
    COUNT_SHIFT = 48  # a rank is the count, then the tie-break, then the move's place
    FAR = 1 << 30     # more than any move's `outwards`


cdef inline void count_neighbours(Problem problem, u8* access) noexcept nogil:
    cdef const u8* present = problem.present
    cdef const u8* moves = problem.moves
    cdef size_t cell, cells = problem.cells
    cdef u8 pairs, nibbles
    for cell in range(cells):
        # A bit count by halving, which vectorises where a table does not.
        pairs = moves[cell] - ((moves[cell] >> 1) & 0x55)
        nibbles = (pairs & 0x33) + ((pairs >> 2) & 0x33)
        access[cell] = (nibbles + (nibbles >> 4)) & 15 if present[cell] else ABSENT


cdef inline void take(u8* access, const i32* offset, Cell cell) noexcept nogil:
    cdef int move
    access[cell] += TAKEN
    for move in range(8):
        access[cell + offset[move]] -= 1


cdef inline void give_back(u8* access, const i32* offset, Cell cell) noexcept nogil:
    cdef int move
    access[cell] -= TAKEN
    for move in range(8):
        access[cell + offset[move]] += 1


cdef inline bint counts_hold(Problem problem, const u8* access, Cell cell) noexcept nogil:
    """Whether counting afresh agrees for a free square; for the checked build."""
    cdef int move, free = 0
    for move in range(8):
        free += access[cell + problem.offset[move]] < TAKEN
    return access[cell] == free


cdef inline int place_in_order(int move) noexcept nogil:
    """The heuristic tries moves anticlockwise. This map is its own inverse."""
    return -move & 7


cdef struct Outlook:
    # Twice a square's distance from the centre.
    i64 down
    i64 right


cdef inline Outlook outlook(Problem problem, Cell cell) noexcept nogil:
    cdef Square square = problem.square(cell)
    return Outlook(2 * <i64>square.row + 1 - problem.rows, 2 * <i64>square.col + 1 - problem.cols)


cdef inline Outlook look_on(Outlook here, int move) noexcept nogil:
    return Outlook(here.down + 2 * ROW_STEP[move], here.right + 2 * COL_STEP[move])


cdef inline u64 rank(u8 count, int move, Ties ties, Outlook here, u64 noise) noexcept nogil:
    """The least rank is tried first. `noise` has a byte for each move."""
    # All moves are equally long, so the one that points most nearly outwards ends
    # farthest from the centre.
    cdef i64 outwards = here.down * ROW_STEP[move] + here.right * COL_STEP[move]
    cdef i64 tie = 0
    if ties == BY_EDGE:
        tie = FAR - outwards
    elif ties == BY_CHANCE:
        tie = (noise >> 8 * move) & 255
    elif ties == BY_EDGE_AND_CHANCE:
        tie = FAR - outwards + <i64>((noise >> 8 * move) & 15)
    return (<u64>count << COUNT_SHIFT) + 8 * tie + place_in_order(move)


cdef inline int move_of(u64 rank) noexcept nogil:
    return place_in_order(rank & 7)


cdef inline Ties read_ties(str ties, seed) noexcept:
    if ties == "edge":
        return BY_EDGE if seed is None else BY_EDGE_AND_CHANCE
    return BY_ORDER if ties == "order" else BY_CHANCE
