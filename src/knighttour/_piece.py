"""How the knight moves."""

from __future__ import annotations

# As (rows, columns), in the order that `dfs` tries them. The core numbers moves by this too.
KNIGHT_MOVES = ((-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1))


def is_move(source: tuple[int, int], target: tuple[int, int]) -> bool:
    return abs((source[0] - target[0]) * (source[1] - target[1])) == 2
