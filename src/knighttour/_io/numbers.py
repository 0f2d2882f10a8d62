"""A user's squares or grid, as an array of whole numbers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, shown
from .._model.notation import Square, coordinates
from .._model.piece import Leaper
from .._model.shape import Shape

Numbers = NDArray[Any]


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
    if numbers.ndim != 2:
        raise InputError(f"{wanted}, not an array of shape {numbers.shape}")
    return whole_numbers(numbers)


def _from_names(squares: list[Any], board: Shape | None) -> list[Square]:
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


def are_moves(path: Numbers, leaper: Leaper) -> NDArray[np.bool_]:
    """For each square but the last, whether the next is a move away."""
    down, right = np.abs(np.diff(path.astype(float), axis=0)).T
    return np.asarray(
        (np.minimum(down, right) == leaper[0]) & (np.maximum(down, right) == leaper[1])
    )
