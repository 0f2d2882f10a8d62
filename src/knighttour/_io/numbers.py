"""A user's squares or grid, as an array of whole numbers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, shown
from .._model.geometry import CHESS, Geometry
from .._model.geometry.piece import is_move
from .._model.notation import Square, box_coordinates, coordinates
from .._model.shape import Shape

Numbers = NDArray[Any]

_LONGEST_PASTED = 10**5  # numbers


def as_numbers(values: Any, board: Shape | None) -> Numbers:
    wanted = "a tour must be a sequence of squares or a grid of step numbers"
    if not hasattr(values, "__array__"):
        if not isinstance(values, Iterable) or isinstance(values, (bytes, dict, set)):
            raise InputError(f"{wanted}, not {shown(values)}")
        values = values.split() if isinstance(values, str) else list(values)
    elif (values := np.asarray(values)).dtype.kind in "UO" and values.ndim:
        values = values.tolist()
    if isinstance(values, list) and any(isinstance(item, str) for item in values):
        values = _from_names(values, board)
    try:
        numbers = np.asarray(values)
    except (ValueError, TypeError):
        raise InputError(f"{wanted}, but its rows differ in length") from None
    if not numbers.size:
        raise InputError("the tour is empty")
    is_flat = numbers.ndim == 1 and numbers.dtype.kind in "iuf"
    if is_flat and (size := size_if_pasted(whole_numbers(numbers), board)):
        raise InputError(
            f"{wanted}, but this is one flat list: a grid of {size} that is pasted row by row; "
            "give it as a list of rows"
        )
    if numbers.ndim not in ((2,) if board and not board.geometry.layers else (2, 3)):
        raise InputError(f"{wanted}, not an array of shape {numbers.shape}")
    return whole_numbers(numbers)


def size_if_pasted(flat: Numbers, board: Shape | None = None) -> str:
    """That of the grid whose rows these are, if most of its steps are then a move apart."""
    if not 3 < len(flat) <= _LONGEST_PASTED:
        return ""
    steps, places = np.unique(flat, return_index=True)
    follows, geometry = np.diff(steps) == 1, board.geometry if board else CHESS
    widths = np.flatnonzero(len(flat) % np.arange(1, len(flat) + 1) == 0)[1:-1] + 1
    moves = {
        cols: are_moves(np.stack(np.divmod(places, cols), axis=1), geometry)[follows].sum()
        for cols in widths.tolist()
    }
    cols = max(moves, key=moves.__getitem__, default=0)
    return f"{len(flat) // cols}x{cols}" if cols and 2 * moves[cols] > len(flat) else ""


def _from_names(squares: list[Any], board: Shape | None) -> Sequence[tuple[int, ...]]:
    if board and board.geometry.layers:
        return [box_coordinates(square, "a square") for square in squares]
    if board is not None:
        rows = board.rows
    else:
        rows = max(abs(coordinates(square, 0, "a square")[0]) for square in squares)
    return [coordinates(square, rows, "a square") for square in squares]


def whole_numbers(numbers: Numbers) -> Numbers:
    if numbers.dtype.kind in "iu":
        return numbers
    if numbers.dtype.kind != "f":
        raise InputError(f"a tour must hold whole numbers, not values of type {numbers.dtype}")
    with np.errstate(all="ignore"):
        whole: Numbers = numbers.astype(np.int64)
        wrong = numbers[whole != numbers]
    if wrong.size:
        raise InputError(f"a tour must hold whole numbers, not {wrong[0]}")
    return whole


def signed(numbers: Numbers) -> Numbers:
    """In a type that has room for marks below zero, and without a copy if it has."""
    has_room = numbers.dtype.kind == "i" and numbers.dtype.itemsize >= 4
    return numbers if has_room else numbers.astype(np.int64)


def are_moves(path: Numbers, geometry: Geometry) -> NDArray[np.bool_]:
    """For each square but the last, whether the next may be a move away, on a board of any size."""
    down, right = np.abs(np.diff(path.astype(float), axis=0)).T
    short, long = np.minimum(down, right), np.maximum(down, right)
    found = np.any([(short == p) & (long == q) for p, q in geometry.leaps], axis=0)
    for axis, is_joined in enumerate((geometry.joins_rows, geometry.joins_cols)):
        if is_joined:  # a move across a seam has a square near the first line
            found |= np.minimum(path[:-1, axis], path[1:, axis]) <= geometry.reach
    return np.asarray(found)


def may_be_move(source: Square, target: Square, geometry: Geometry) -> bool:
    if geometry.is_grid:
        return is_move(source, target, geometry.leaps[0])
    return bool(are_moves(np.array([source, target], float), geometry)[0])
