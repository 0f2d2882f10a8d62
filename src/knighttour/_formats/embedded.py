"""The tour that pictures and pages carry as text, for `load`."""

from __future__ import annotations

import numpy as np

from .._arrays import squares
from .._marks import CARRIED_MARK, CARRIED_SQUARES, CARRIED_VERSION
from .._piece import KNIGHT_MOVES
from .._walk import Walk
from .look import PLAIN, Look


def carried_path(tour: Walk, look: Look = PLAIN) -> str:
    """The tour as its size, its start and a digit a move; empty if too long, or not all shown."""
    if len(tour) > CARRIED_SQUARES or not tour.is_whole or look.window:
        return ""
    digit_of = np.zeros((5, 5), np.uint8)
    for digit, (down, right) in enumerate(KNIGHT_MOVES):
        digit_of[down, right] = ord("0") + digit
    moves = np.diff(squares(tour.route, range(len(tour))), axis=0)
    digits = digit_of[moves[:, 0], moves[:, 1]].tobytes().decode()
    row, col = tour.start
    head = f"{CARRIED_MARK}:{CARRIED_VERSION}:{tour.rows}:{tour.cols}"
    return f"{head}:{row}:{col}:{digits};squares:{len(tour)};"
