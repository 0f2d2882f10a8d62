"""The stated limits on sizes."""

from __future__ import annotations

LONGEST_SIDE = 10**9
SEARCH_SQUARES = 10**8  # dfs, heuristic and boards with holes, at 12 to 16 bytes a square
SPARSE_HOLES = 10**6  # on a larger board
GRAPH_SQUARES = 10**7  # searches that reason about edges
LARGE_SQUARES = 2000  # from which it pays to work only where the holes are
CLUE_SQUARES = 4096  # clues other than the first and last step need a bit a square and step
MOST_LEAPS = 32  # of one piece
VERIFY_SQUARES = 2 * 10**9


def step_bytes(squares: int) -> int:
    """The size of a step number in the grid of so long a tour."""
    return 4 if squares < 2**31 else 8
