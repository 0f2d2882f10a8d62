"""Push-relabel: a quick start for the 2-factor of a large board.

Holes leave whole regions rich in one colour, so many missing links must travel far.
Augmenting paths get in each other's way there. Here each missing link runs downhill on
its own, where a square's height is its distance from a short square of the other colour.
Without two colours, every second short square stays put, and each square has a height on both of
its sides: where the next link is added, and where it is dropped.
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
    GOAL = 1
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
    # Borrowed, and handed back as zeros.
    cdef u32* height = factor.blossoms.label_of if factor.blossoms else factor.root
    measure_heights(factor, side, height)
    while passes < most_passes and count_missing(factor, side) > factor.now.spare[side]:
        for index in range(factor.loose_count):
            if factor.blossoms or factor.graph.colour(factor.loose[index]) == side:
                descend(factor, factor.loose[index], height)
                passes += 1
    memset(height, 0, outer(factor, factor.graph.stop) * sizeof(u32))
    return count_missing(factor, side) < before


cdef inline u32 outer(TwoFactor factor, Vertex vertex) noexcept nogil:
    return 2 * vertex if factor.blossoms else vertex


cdef inline u32 inner(TwoFactor factor, Vertex vertex) noexcept nogil:
    return 2 * vertex + 1 if factor.blossoms else vertex


cdef void measure_heights(TwoFactor factor, int side, u32* height) noexcept nogil:
    cdef u32* queue = <u32*>factor.blossoms.labels if factor.blossoms else factor.forest
    cdef u32 index, size = 0, here, there
    cdef Vertex vertex, target
    cdef MoveSet moves
    cdef bint is_outer
    for index in range(factor.loose_count):
        vertex = factor.loose[index]
        if index % 2 == 1 if factor.blossoms else factor.graph.colour(vertex) != side:
            height[inner(factor, vertex)], queue[size] = GOAL, inner(factor, vertex)
            size += 1
    index = 0
    while index < size:
        here, index = queue[index], index + 1
        vertex = here // 2 if factor.blossoms else here
        is_outer = here % 2 == 0 if factor.blossoms else factor.graph.colour(vertex) == side
        moves = tradable(factor, vertex) if is_outer else unlinked(factor, vertex)
        while moves:
            target = factor.graph.neighbour(vertex, lowest_bit(moves))
            there = inner(factor, target) if is_outer else outer(factor, target)
            moves = without_lowest(moves)
            if height[there] == UNREACHED:
                height[there], queue[size] = height[here] + 1, there
                size += 1


cdef inline void descend(TwoFactor factor, Vertex vertex, u32* height) noexcept nogil:
    """Link to the lowest neighbour; if that was full, go on from the link that it drops."""
    cdef bint arrived
    cdef int move
    if height[outer(factor, vertex)] == UNREACHED or height[inner(factor, vertex)] == GOAL:
        return
    if not is_short(factor, vertex):
        return
    for _ in range(PUSHES_IN_TURN):
        move = step_down(factor, vertex, True, height)
        if move < 0:
            break
        arrived = is_short(factor, factor.graph.neighbour(vertex, move))
        toggle_link(factor, vertex, move)
        if arrived:
            break
        vertex = factor.graph.neighbour(vertex, move)
        move = step_down(factor, vertex, False, height)
        toggle_link(factor, vertex, move)
        vertex = factor.graph.neighbour(vertex, move)
    note_loose(factor, vertex)


cdef inline int step_down(TwoFactor factor, Vertex vertex, bint adds, u32* height) noexcept nogil:
    """The lowest move to add or to drop, or -1. The square is put just above where that leads."""
    cdef MoveSet moves = unlinked(factor, vertex) if adds else tradable(factor, vertex)
    cdef u32 least = UINT32_MAX, below
    cdef Vertex target
    cdef int best = -1
    while moves:
        target = factor.graph.neighbour(vertex, lowest_bit(moves))
        below = height[inner(factor, target) if adds else outer(factor, target)]
        if below - 1 < least:  # UNREACHED wraps
            least, best = below - 1, lowest_bit(moves)
        moves = without_lowest(moves)
    if best >= 0:
        height[outer(factor, vertex) if adds else inner(factor, vertex)] = least + 2
    return best
