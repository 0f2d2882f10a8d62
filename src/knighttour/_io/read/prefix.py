"""Reads the first moves of a tour, from values, a text or a file."""

from __future__ import annotations

import io
import os
import re
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._errors import InputError, InvalidTourError, KnightTourError, PrefixError
from ..._model import arrays
from ..._model.shape import Shape
from ..._model.walk import Walk
from ..._system.files import file_name
from ..checks import Extent, check_grid, check_squares
from ..numbers import as_numbers
from .tour_file import read_tours

# A square, and then words that are at least meant as squares.
_SQUARES = re.compile(
    r"(?i)\s*(?:(?:[a-z]{1,7}\d+|-?\d+(?:,-?\d+){1,2})(?:\s+-?\w+(?:,-?\d+){0,2})*\s*)?"
)


def read_prefix(given: Any, board: Shape, mark: str | None = None) -> NDArray[np.int32] | None:
    """A legal path, as (row, col) pairs; or None if it is empty."""
    board = board.with_clues(None)
    try:
        if isinstance(given, str) and _SQUARES.fullmatch(given) and not os.path.isfile(given):
            given = given.split()
        if isinstance(given, (str, os.PathLike)) or hasattr(given, "readinto"):
            path = _written(given, board, mark)
        elif hasattr(given, "__len__") and not len(given):
            return None
        elif (numbers := as_numbers(given, board)).shape[1:] in ((2,), (len(board.sides),)):
            path = check_squares(numbers, board, extent=Extent.PREFIX)
        else:
            path = check_grid(numbers, board, extent=Extent.PREFIX)[0]
    except InvalidTourError as error:
        raise PrefixError(f"the prefix is illegal: {error}", error.step) from None
    except InputError as error:
        raise InputError(f"the prefix cannot be read: {error}") from None
    return arrays.squares(path.route, range(len(path)))


def _written(given: Any, board: Shape, mark: str | None) -> Walk:
    if (
        isinstance(given, str)
        and not os.path.exists(given)
        and re.search(r"\d\W.*\d\W*$", given.strip(), re.S)
    ):
        given = io.BytesIO(given.encode(errors="replace"))  # moves in another spelling
    file = given if hasattr(given, "readinto") else file_name(given)
    first, *others = islice(read_tours(file, board, mark, board.geometry.given(), Extent.PREFIX), 2)
    if isinstance(first.outcome, KnightTourError):
        raise first.outcome
    if others:
        raise InputError(
            f"the file holds more than one path, the second from line {others[0].line}"
        )
    return first.outcome
