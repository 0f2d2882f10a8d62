"""Runs searches side by side, without the rules, so that the cost of exhausting shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._errors import NoTourError, SearchLimitError
from .._notation import Square
from .._shape import Shape
from .engines import engines_for
from .options import SEARCHES, Options, new_watch
from .solve import solve_task
from .task import read_task

if TYPE_CHECKING:
    from .options import Progress


class Result(NamedTuple):
    rows: int
    cols: int
    start: Square
    method: str
    status: str
    nodes: int
    backtracks: int
    seconds: float


def compare(
    boards: Sequence[Shape],
    methods: Sequence[str],
    start: str | None,
    ties: str,
    timeout: float,
    progress: Progress | None,
) -> Iterator[Result]:
    """One result for each board, start and method. A `start` of None means all of them."""
    for board in boards:  # refuse bad input before the first run, not after minutes
        for method in methods:
            next(engines_for(read_task(board, start, None, False), Options(method, ties)))
    for method in methods:  # load the engines, so that no run is charged for that
        solve_task(read_task(Shape(5, 5), None, None, False), Options(method, ties), new_watch())
    for board in boards:
        for square in board.each_square() if start is None else [board.read(start, "the start")]:
            for method in methods:
                task = read_task(board, square, None, False)
                watch = new_watch(None, timeout, progress)
                try:
                    solve_task(task, Options(method, ties), watch, use_rules=method not in SEARCHES)
                    status = "solved"
                except NoTourError:
                    status = "no tour"
                except SearchLimitError:
                    status = "gave up"
                yield Result(board.rows, board.cols, square, method, status, *watch.stats()[1:])
