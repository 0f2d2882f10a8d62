"""One way to understand a file, ready to be checked."""

from __future__ import annotations

from typing import Any, NamedTuple

from numpy.typing import NDArray

from .._errors import Stats
from .._shape import Shape


class Reading(NamedTuple):
    words: str  # how the file was read, for the summary line
    numbers: NDArray[Any]  # a numbered grid, or (row, col) pairs
    is_grid: bool
    board: Shape | None  # if the file or the caller gives it
    hint: str = ""  # what to try if this tour seems to stop early
    stats: Stats | None = None
    claims_closed: bool = False
