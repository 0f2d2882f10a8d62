"""Blocks that a knight passes straight through, in one strand or several.

The border between two blocks has four *ports*: moves that may cross it, two from each colour.
A strand that comes in by a port goes out by the same port of the opposite border.
"""

from libc.stdlib cimport abs

from ..bits cimport draw, draw_below, i32, u8, u32, u64
from ..goal cimport Goal
from ..graph cimport grid
from ..moves cimport MOVES, Square
from ..propagate.merge cimport MergeSearch, merge_search
from .knight cimport jump, move_between
from .model cimport MOST_DRAWS

cdef enum:
    PATIENCE = 20  # decisions to spend on the long strand


cdef tuple port(int number, i32 length, bint is_down):
    """Of a border so long: its square after the border, and the leap that leads there."""
    cdef i32 along = min(2, length - 5) + (2, 0, 3, 1)[number], aside = -2 if number % 2 else 2
    if is_down:
        return (0, along), (1, aside)
    return (along, 0), (aside, 1)


cdef bytes pattern(
    i32 rows, i32 cols, int across, int down, bint returns, bint leaves, u64* random
):
    """Each square's links, row by row; or None.

    `across` and `down` are sets of ports. A strand may also come from the left and return there,
    and the first one down may leave to the right and come back.
    """
    strands = [
        gates(number, rows, cols, is_down)
        for is_down, ports in ((True, down), (False, across))
        for number in range(PORTS) if ports >> number & 1
    ]
    out, back = gates(0, rows, cols, False), gates(2, rows, cols, False)
    if leaves:
        strands[:1] = (strands[0][0], out[1]), (back[1], strands[0][1])
    if returns:
        strands.append((out[0], back[0]))
    for _ in range(MOST_DRAWS):
        strands.insert(0, strands.pop())
        links = drawn(rows, cols, strands, random)
        if links is not None:
            return bytes(links)


cdef tuple gates(int number, i32 rows, i32 cols, bint is_down):
    """The two ends of a strand, each with the square outside that it is linked to."""
    (row, col), (down, right) = port(number, cols if is_down else rows, is_down)
    far_row, far_col = row + rows * is_down, col + cols * (not is_down)
    return (
        ((row, col), (row - down, col - right)),
        ((far_row - down, far_col - right), (far_row, far_col)),
    )


cdef bytearray drawn(i32 rows, i32 cols, list strands, u64* random):
    """All strands but the first take a short way by chance, and it takes what they leave."""
    cdef bytearray links = bytearray(rows * cols)
    cdef Square gate
    cdef u32 index
    for ends in strands:
        for inside, outside in ends:
            gate = square_of(inside)
            links[gate.row * cols + gate.col] |= 1 << move_between(gate, square_of(outside))
    for (first, _), (last, _) in strands[1:]:
        if not wander(links, rows, cols, square_of(first), square_of(last), random):
            return None
    (first, _), (last, _) = strands[0]
    taken = bytearray(map(bool, links))
    taken[first[0] * cols + first[1]] = taken[last[0] * cols + last[1]] = False
    cdef Goal goal = Goal(grid(rows, cols, bytes(taken), (1, 2)), first, last)
    cdef MergeSearch search = merge_search(goal, draw(random), False)
    if not search.attempt(PATIENCE):
        return None
    for index in range(1, goal.graph.size):
        gate = goal.graph.square(search.path[index])
        link(links, cols, gate, goal.graph.square(search.path[index - 1]))
    return links


cdef bint wander(u8* links, i32 rows, i32 cols, Square here, Square goal, u64* random) noexcept:
    cdef Square best, target
    cdef i32 move, cost, least
    while move_between(here, goal) < 0:
        best, least = here, 4 * (rows + cols)
        for move in range(MOVES):
            target = jump(here, move)
            cost = abs(target.row - goal.row) + abs(target.col - goal.col) + draw_below(random, 6)
            if 0 <= target.row < rows and 0 <= target.col < cols and cost < least:
                if not (links[target.row * cols + target.col] or feeds_corner(target, rows, cols)):
                    best, least = target, cost
        if move_between(here, best) < 0:
            return False
        link(links, cols, here, best)
        here = best
    link(links, cols, here, goal)
    return True


cdef inline bint feeds_corner(Square square, i32 rows, i32 cols) noexcept:
    return min(square.row, rows - 1 - square.row) * min(square.col, cols - 1 - square.col) == 2


cdef inline void link(u8* links, i32 cols, Square one, Square other) noexcept:
    links[one.row * cols + one.col] |= 1 << move_between(one, other)
    links[other.row * cols + other.col] |= 1 << move_between(other, one)


cdef inline Square square_of(tuple pair) except *:
    return Square(pair[0], pair[1])
