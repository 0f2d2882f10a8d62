"""Push-relabel: a quick start for the 2-factor of a large board.

Holes leave whole regions rich in one colour, so many missing links must travel far.
Augmenting paths get in each other's way there. Here each missing link runs downhill on
its own, where a square's height is its distance from a short square of the other colour.
This only saves time: what is left over, and any proof, is up to `TwoFactor.settle`.
"""

from libc.stdint cimport UINT32_MAX
from libc.string cimport memset

from ..bits cimport lowest_bit, u32, without_lowest
from ..moves cimport MoveSet, Vertex
from .two_factor cimport (
    TwoFactor, count_missing, is_short, note_loose, scarce_side, toggle_link, tradable, unlinked,
)

cdef enum:
    UNREACHED = 0
    FEW_ENOUGH = 2         # missing links that are cheaper to leave to augmenting paths
    PUSHES_IN_TURN = 6
    SQUARES_PER_PASS = 48  # after so many passes the heights are stale; measured


cdef bint push_downhill(TwoFactor factor) noexcept nogil:
    """One round, in time linear in the board. Says whether another is worth it."""
    cdef int side = scarce_side(factor)
    cdef u32 before = count_missing(factor, side), passes = 0, index
    if before <= FEW_ENOUGH:
        return False
    cdef u32 most_passes = factor.graph.size // SQUARES_PER_PASS
    cdef u32* height = factor.root  # borrowed, and handed back as zeros
    measure_heights(factor, side, height)
    while passes < most_passes and count_missing(factor, side) > factor.now.spare[side]:
        for index in range(factor.loose_count):
            if factor.graph.colour(factor.loose[index]) == side:
                descend(factor, factor.loose[index], height)
                passes += 1
    memset(height, 0, factor.graph.room * sizeof(u32))
    return count_missing(factor, side) < before


cdef void measure_heights(TwoFactor factor, int side, u32* height) noexcept nogil:
    cdef u32 index, size = 0
    cdef Vertex vertex, target
    cdef MoveSet moves
    for index in range(factor.loose_count):
        vertex = factor.loose[index]
        if factor.graph.colour(vertex) != side:
            height[vertex], factor.forest[size] = 1, vertex
            size += 1
    index = 0
    while index < size:
        vertex = factor.forest[index]
        index += 1
        if factor.graph.colour(vertex) == side:
            moves = tradable(factor, vertex)
        else:
            moves = unlinked(factor, vertex)
        while moves:
            target = factor.graph.neighbour(vertex, lowest_bit(moves))
            moves = without_lowest(moves)
            if height[target] == UNREACHED:
                height[target], factor.forest[size] = height[vertex] + 1, target
                size += 1


cdef inline void descend(TwoFactor factor, Vertex vertex, u32* height) noexcept nogil:
    """Link to the lowest neighbour; if that was full, go on from the link that it drops."""
    cdef bint arrived
    cdef int move
    if height[vertex] == UNREACHED or not is_short(factor, vertex):
        return
    for _ in range(PUSHES_IN_TURN):
        move = step_down(factor, vertex, unlinked(factor, vertex), height)
        if move < 0:
            break
        arrived = is_short(factor, factor.graph.neighbour(vertex, move))
        toggle_link(factor, vertex, move)
        if arrived:
            break
        vertex = factor.graph.neighbour(vertex, move)
        move = step_down(factor, vertex, tradable(factor, vertex), height)
        toggle_link(factor, vertex, move)
        vertex = factor.graph.neighbour(vertex, move)
    note_loose(factor, vertex)


cdef inline int step_down(
    TwoFactor factor, Vertex vertex, MoveSet moves, u32* height
) noexcept nogil:
    """The move to the lowest of these neighbours, or -1. The square is put just above it."""
    cdef u32 least = UINT32_MAX, below
    cdef int best = -1
    while moves:
        below = height[factor.graph.neighbour(vertex, lowest_bit(moves))] - 1  # UNREACHED wraps
        if below < least:
            least, best = below, lowest_bit(moves)
        moves = without_lowest(moves)
    if best >= 0:
        height[vertex] = least + 2
    return best
