"""The stated limits on sizes."""

from __future__ import annotations

LONGEST_SIDE = 10**9
SEARCH_SQUARES = 10**8  # dfs and heuristic, at 12 bytes a square
GRAPH_SQUARES = 10**7  # boards with holes, and searches that reason about edges
CLUE_SQUARES = 4096  # clues other than the first and last step need a bit a square and step
VERIFY_SQUARES = 2 * 10**9


def step_bytes(squares: int) -> int:
    """The size of a step number in the grid of so long a tour."""
    return 4 if squares < 2**31 else 8
