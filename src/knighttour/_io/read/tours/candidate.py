"""What readers find in a file, before any of it is checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...._errors import KnightTourError, Stats
from ...._model.piece import Leaper
from ...._model.shape import Shape
from ...numbers import Numbers, are_moves

_SAMPLE = 100_000  # steps


class Reading(NamedTuple):
    """One way to understand some lines."""

    words: str  # for the summary line
    numbers: Numbers  # a numbered grid, or (row, col) pairs
    is_grid: bool
    board: Shape | None  # if the file or the caller gives it
    hint: str = ""  # what to try if this tour seems to stop early
    stats: Stats | None = None
    claims_closed: bool = False
    is_sure: bool = False  # the format leaves no doubt about what the numbers mean
    is_last_resort: bool = False  # it goes against what the file says of itself
    leaper: Leaper | None = None  # if the file names it
    doubt: str = ""  # why, if this is no tour, the fault may be the reading's
    skips: bool = False  # whether the file says that it does

    def moves(self, leaper: Leaper) -> tuple[int, int]:
        """Of the first moves, how many are the leaper's, and how many there are."""
        if not self.is_grid:
            return moves_in(self.numbers[:_SAMPLE], leaper)
        squares = np.argwhere((self.numbers >= 0) & (self.numbers <= _SAMPLE))[: 4 * _SAMPLE]
        steps, places = np.unique(self.numbers[tuple(squares.T)], return_index=True)
        linked = (np.diff(steps) == 1) & (steps[:-1] > 0)
        return int(are_moves(squares[places], leaper)[linked].sum()), int(linked.sum())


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


def moves_in(path: Numbers, leaper: Leaper) -> tuple[int, int]:
    return int(are_moves(path, leaper).sum()), max(len(path) - 1, 0)


def fuller(given: Shape | None, stated: Shape | None) -> Shape | None:
    """The caller's board, unless the file says the same and more."""
    is_bare = given and stated and given.size == stated.size and not (given.mask or given.clues)
    return stated if is_bare or not given else given
