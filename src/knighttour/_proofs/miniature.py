"""A board without most of the rows and columns that are far from every hole, end and rim.

Lines go in blocks of eight, so the colours keep their balance, and what lies within the margin of
a hole looks the same as on the board. A cause that lies there holds for the board as well.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from .._errors import InputError
from .._model.limits import SEARCH_SQUARES
from .._model.notation import Square
from .._model.shape import Shape
from .._model.task import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

BLOCK = 8
LEAST_MARGIN = 4  # lines; a square's moves, and those of its neighbours


class Axis:
    """The rows or the columns."""

    def __init__(self, length: int, marks: Iterable[int], margin: int, least: int) -> None:
        last = max(length // BLOCK - 1, 0)  # this block takes the remainder
        spans = {(max(mark - margin, 0) // BLOCK, (mark + margin) // BLOCK) for mark in marks}
        kept: list[list[int]] = []
        for first, final in sorted({(0, least // BLOCK), (last, last), *spans}):
            if kept and min(first, last) <= kept[-1][1] + 2:
                kept[-1][1] = max(kept[-1][1], min(final, last))
            else:
                kept.append([min(first, last), min(final, last)])
        self._starts = [BLOCK * first for first, _ in kept]
        widths = [BLOCK * (final + 1 - first) for first, final in kept]
        widths[-1] = length - self._starts[-1]
        *self._small_starts, self.length = accumulate(widths, initial=0)
        self.seams = self._small_starts[1:]

    def shrunk(self, line: int) -> int:
        section = bisect_right(self._starts, line) - 1
        return line - self._starts[section] + self._small_starts[section]

    def restored(self, line: int) -> int:
        section = bisect_right(self._small_starts, line) - 1
        return line + self._starts[section] - self._small_starts[section]

    def is_by_seam(self, line: int) -> bool:
        return self.restored(line + 2) - self.restored(max(line - 2, 0)) > 4

    def bands(self) -> list[tuple[int, int, int]]:
        """For a model that has one block in each seam."""
        return [
            (seam + BLOCK * number, BLOCK, (self.restored(seam) - self.restored(seam - 1)) // BLOCK)
            for number, seam in enumerate(self.seams)
        ]


class Miniature:
    def __init__(self, task: Task, margin: int, least: tuple[int, int] = (0, 0)) -> None:
        """It has at least so many rows and columns, if the board has."""
        self.real, self._holes = task, list(task.board.each_hole())
        marks = [*self._holes, *filter(None, (task.start, task.end))]
        self.down, self.across = (
            Axis(length, {mark[axis] for mark in marks}, margin, least[axis])
            for axis, length in enumerate((task.board.rows, task.board.cols))
        )
        self.area = self.down.length * self.across.length

    def task(self) -> Task:
        real, rows, cols = self.real, self.down.length, self.across.length
        if self.area > SEARCH_SQUARES:
            raise InputError(
                f"{real.board.words} has holes in too many places: the rows and columns near them "
                f"make a board of {rows}x{cols}, past the limit of {SEARCH_SQUARES:,} squares"
            )
        places = [row * cols + col for row, col in map(self._shrunk, self._holes)]
        board = _Board(rows, cols, Shape(rows, cols).without(places).mask)
        board.miniature = self
        start, end = (square and self._shrunk(square) for square in (real.start, real.end))
        return Task(board, start, end, real.closed, {})

    def _shrunk(self, square: Square) -> Square:
        return self.down.shrunk(square[0]), self.across.shrunk(square[1])

    def has_real_moves(self, square: Square) -> bool:
        return not (self.down.is_by_seam(square[0]) or self.across.is_by_seam(square[1]))


class _Board(Shape):
    """It calls squares by their real names."""

    miniature: Miniature

    def describe(self, square: Square) -> str:
        small = self.miniature
        real = small.down.restored(square[0]), small.across.restored(square[1])
        return small.real.board.describe(real)
