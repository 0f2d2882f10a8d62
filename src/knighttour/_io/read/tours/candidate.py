"""What readers find in a file, before any of it is checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...._errors import KnightTourError, Stats
from ...._model.geometry import Geometry
from ...._model.shape import Shape
from ...numbers import Numbers, are_moves

if TYPE_CHECKING:
    from ...._model.geometry import Given

_SAMPLE = 100_000  # steps


class Reading(NamedTuple):
    """One way to understand some lines."""

    words: str  # for the summary line
    numbers: Numbers  # a numbered grid, or a list of squares
    is_grid: bool
    board: Shape | None  # if the file or the caller gives it
    hint: str = ""  # what to try if this tour seems to stop early
    stats: Stats | None = None
    claims_closed: bool = False
    is_sure: bool = False  # the format leaves no doubt about what the numbers mean
    is_last_resort: bool = False  # it goes against what the file says of itself
    given: Given | None = None  # what the file says of its geometry
    doubt: str = ""  # why, if this is no tour, the fault may be the reading's
    skips: bool = False  # whether the file says that it does
    stays_open: bool = False  # and that the move between its ends is no part of it

    def moves(self, geometry: Geometry) -> tuple[int, int]:
        """Of the first moves, how many may be legal, and how many there are."""
        if geometry.layers:  # whose readings leave little doubt
            return 0, 0
        if not self.is_grid:
            return moves_in(self.numbers[:_SAMPLE], geometry)
        squares = np.argwhere((self.numbers >= 0) & (self.numbers <= _SAMPLE))[: 4 * _SAMPLE]
        steps, places = np.unique(self.numbers[tuple(squares.T)], return_index=True)
        linked = (np.diff(steps) == 1) & (steps[:-1] > 0)
        return int(are_moves(squares[places], geometry)[linked].sum()), int(linked.sum())


class Candidate(NamedTuple):
    """What should be one tour: its readings, or what is wrong with it on any reading."""

    line: int
    readings: Sequence[Reading] | KnightTourError
    passed_over: Sequence[int] = ()  # the file's lines that hold numbers, but no tour


def attempt(line: int, read: Callable[..., list[Reading]], *arguments: object) -> Candidate:
    """A fault in one tour must not hide the next."""
    try:
        return Candidate(line, read(*arguments))
    except KnightTourError as error:
        return Candidate(line, error)


def moves_in(path: Numbers, geometry: Geometry) -> tuple[int, int]:
    return int(are_moves(path, geometry).sum()), max(len(path) - 1, 0)


def fuller(given: Shape | None, stated: Shape | None) -> Shape | None:
    """The caller's board, unless the file says the same and more."""
    if not (given and stated):
        return given or stated
    is_alike = given.sides == stated.sides[-len(given.sides) :]
    return stated if is_alike and not (given.mask or given.clues) else given
