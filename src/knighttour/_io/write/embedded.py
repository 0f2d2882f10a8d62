"""The tour that pictures and pages carry as text, for `load`."""

from __future__ import annotations

import numpy as np

from ..._model.arrays import squares
from ..._model.piece import KNIGHT, moves_of
from ..._model.walk import Walk
from ..marks import CARRIED_MARK, CARRIED_SQUARES
from .look import PLAIN, Look
from .remarks import runs, version_of


def carried_path(tour: Walk, look: Look = PLAIN) -> str:
    """The tour as its size, its start and a digit a move; empty if too long, or not all shown."""
    if tour.board.squares > CARRIED_SQUARES or not (tour.is_whole or tour.skips) or look.window:
        return ""
    leaper, (row, col) = tour.board.leaper, tour.start
    tall, wide = min(leaper[1], tour.rows), min(leaper[1], tour.cols)
    digit_of = np.zeros((2 * tall + 1, 2 * wide + 1), np.uint8)
    for digit, (down, right) in enumerate(moves_of(leaper)):
        if abs(down) <= tall and abs(right) <= wide:
            digit_of[down, right] = ord("0") + digit
    moves = np.diff(squares(tour.route, range(len(tour))), axis=0)
    digits = digit_of[moves[:, 0], moves[:, 1]]
    head = f"{CARRIED_MARK}:{version_of(tour)}:{tour.rows}:{tour.cols}:{row}:{col}"
    tail = "" if leaper == KNIGHT else "leaper:{},{};".format(*leaper)
    if tour.skips:
        tail += f"runs:{runs(tour.board)};"
    return f"{head}:{digits.tobytes().decode()};squares:{len(tour)};{tail}"
