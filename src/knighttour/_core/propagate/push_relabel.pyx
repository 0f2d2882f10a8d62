"""Push-relabel: a quick start for the cover of a large board.

Holes leave whole regions rich in one colour, so many missing links must travel far.
Augmenting paths get in each other's way there. Here each missing link runs downhill on
its own, where a square's height is its distance from a short square of the other colour.
This only saves time: what is left over, and any proof, is up to `Cover.settle`.
"""

from libc.stdint cimport UINT32_MAX
from libc.string cimport memset

from ..bits cimport lowest_bit, u32, without_lowest
from .two_factor cimport (
    Cover, count_missing, is_short, note_loose, scarce_side, toggle_link, tradable, unlinked,
)
from ..moves cimport Cell, MoveSet

cdef enum:
    UNREACHED = 0
    FEW_ENOUGH = 2         # missing links that are cheaper to leave to augmenting paths
    PUSHES_IN_TURN = 6
    SQUARES_PER_TURN = 48  # after so many turns the heights are stale; measured


cdef bint push_downhill(Cover cover) noexcept nogil:
    """One round, in time linear in the board. Says whether another is worth it."""
    cdef int side = scarce_side(cover)
    cdef u32 before = count_missing(cover, side), turns = 0, index
    if before <= FEW_ENOUGH:
        return False
    cdef u32 most_turns = cover.problem.squares // SQUARES_PER_TURN
    cdef u32* height = cover.root  # borrowed, and handed back as zeros
    measure_heights(cover, side, height)
    while turns < most_turns and count_missing(cover, side) > cover.now.spare[side]:
        for index in range(cover.loose_count):
            if cover.problem.colour(cover.loose[index]) == side:
                descend(cover, cover.loose[index], height)
                turns += 1
    memset(height, 0, cover.problem.cells * sizeof(u32))
    return count_missing(cover, side) < before


cdef void measure_heights(Cover cover, int side, u32* height) noexcept nogil:
    cdef u32 index, size = 0
    cdef Cell cell, target
    cdef MoveSet moves
    for index in range(cover.loose_count):
        cell = cover.loose[index]
        if cover.problem.colour(cell) != side:
            height[cell], cover.forest[size] = 1, cell
            size += 1
    index = 0
    while index < size:
        cell = cover.forest[index]
        index += 1
        if cover.problem.colour(cell) == side:
            moves = tradable(cover, cell)
        else:
            moves = unlinked(cover, cell)
        while moves:
            target = cell + cover.problem.offset[lowest_bit(moves)]
            moves = without_lowest(moves)
            if height[target] == UNREACHED:
                height[target], cover.forest[size] = height[cell] + 1, target
                size += 1


cdef inline void descend(Cover cover, Cell cell, u32* height) noexcept nogil:
    """Link to the lowest neighbour; if that was full, go on from the link that it drops."""
    cdef bint arrived
    cdef int move
    if height[cell] == UNREACHED or not is_short(cover, cell):
        return
    for _ in range(PUSHES_IN_TURN):
        move = step_down(cover, cell, unlinked(cover, cell), height)
        if move < 0:
            break
        arrived = is_short(cover, cell + cover.problem.offset[move])
        toggle_link(cover, cell, move)
        if arrived:
            break
        cell += cover.problem.offset[move]
        move = step_down(cover, cell, tradable(cover, cell), height)
        toggle_link(cover, cell, move)
        cell += cover.problem.offset[move]
    note_loose(cover, cell)


cdef inline int step_down(Cover cover, Cell cell, MoveSet moves, u32* height) noexcept nogil:
    """The move to the lowest of these neighbours, or -1. The square is put just above it."""
    cdef u32 least = UINT32_MAX, below
    cdef int best = -1
    while moves:
        below = height[cell + cover.problem.offset[lowest_bit(moves)]] - 1  # UNREACHED wraps
        if below < least:
            least, best = below, lowest_bit(moves)
        moves = without_lowest(moves)
    if best >= 0:
        height[cell] = least + 2
    return best
