"""Runs searches side by side, without the rules, so that the cost of exhausting shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._board import Board
from .._errors import NoTourError, SearchLimitError
from .._notation import Square
from . import engines
from .options import SEARCHES, Run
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
    boards: Sequence[Board],
    methods: Sequence[str],
    start: str | None,
    ties: str,
    timeout: float,
    progress: Progress | None,
) -> Iterator[Result]:
    """One result for each board, start and method. A `start` of None means all of them."""
    for board in boards:  # refuse bad input before the first run, not after minutes
        for method in methods:
            engines.check_size(read_task(board, start, None, False), method)
    for method in methods:  # load the engines, so that no run is charged for that
        solve_task(read_task(Board(5), None, None, False), Run(method))
    for board in boards:
        for square in board._each_square() if start is None else [board._read(start, "the start")]:
            for method in methods:
                task = read_task(board, square, None, False)
                run = Run(method, ties, timeout=timeout, progress=progress)
                try:
                    solve_task(task, run, use_rules=method not in SEARCHES)
                    status = "solved"
                except NoTourError:
                    status = "no tour"
                except SearchLimitError:
                    status = "gave up"
                yield Result(board.rows, board.cols, square, method, status, *run.stats()[1:])
