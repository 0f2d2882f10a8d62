"""The tour that pictures and pages carry as text, for `load`."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..._model.arrays import squares
from ..._model.geometry.piece import moves_of
from ..._model.walk import Walk
from ..marks import CARRIED_MARK, CARRIED_SQUARES, digits_a_move, fields_of
from .look import PLAIN, Look
from .remarks import runs, version_of


def carried_path(tour: Walk, look: Look = PLAIN) -> str:
    """Its size, its start and its moves' numbers; empty if it is too long, or not all shown."""
    if tour.board.squares > CARRIED_SQUARES or not (tour.is_whole or tour.skips) or look.window:
        return ""
    board, (row, col) = tour.board, tour.start
    digits = _grids_digits(tour) if board.geometry.is_grid else _digits(tour)
    head = f"{CARRIED_MARK}:{version_of(tour)}:{board.height}:{board.cols}:{row}:{col}"
    tail = "".join(f"{name}:{value};" for name, value in fields_of(board.geometry))
    if tour.skips:
        tail += f"runs:{runs(board)};"
    moves = (digits + ord("0")).astype(np.uint8).tobytes().decode()
    return f"{head}:{moves};squares:{len(tour)};{tail}"


def _grids_digits(tour: Walk) -> NDArray[np.int32]:
    (leaper,) = tour.board.geometry.leaps
    tall, wide = min(leaper[1], tour.rows), min(leaper[1], tour.cols)
    digit_of = np.zeros((2 * tall + 1, 2 * wide + 1), np.int32)
    for digit, (down, right) in enumerate(moves_of(leaper)):
        if abs(down) <= tall and abs(right) <= wide:
            digit_of[down, right] = digit
    moves = np.diff(squares(tour.route, range(len(tour))), axis=0)
    return digit_of[moves[:, 0], moves[:, 1]]


def _digits(tour: Walk) -> NDArray[np.int32]:
    path = squares(tour.route, range(len(tour))).tobytes()
    numbers = np.frombuffer(tour.board.surface().numbers(path), np.int32)
    return numbers[:, None] >> 3 * np.arange(digits_a_move(tour.board.geometry))[::-1] & 7
