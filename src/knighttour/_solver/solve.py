"""`solve`: check the request, apply the rules, run an engine and wrap the result."""

from __future__ import annotations

from .._board import Board, as_board
from .._core.watch import GaveUp
from .._errors import InputError, NoTourError
from .._tour import Tour, make_tour
from . import engines
from .feasibility import obstacle
from .options import SEARCHES, Run
from .task import Task, read_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import SupportsIndex

    from .._board import SizeLike
    from .._core.route import Route
    from .._notation import SquareLike
    from .options import Progress


def solve(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    method: str = "auto",
    ties: str = "edge",
    seed: SupportsIndex | None = None,
    max_nodes: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Tour:
    """Find a knight's tour.

    Without `start`, it begins at (0, 0) unless holes, clues or `end` rule that out.
    `method` is "auto", "dfs", "pruned", "heuristic" or "blocks", and `ties`, for the
    heuristic, "edge", "order" or "random". `progress` is called with the `Stats` so far,
    about 20 times a second.

    Raises `NoTourError` with a proof, `SearchLimitError` at `max_nodes` or after
    `timeout` seconds, and `InputError` for a bad argument.
    """
    task = read_task(as_board(rows_or_board, cols), start, end, closed)
    return solve_task(task, Run(method, ties, seed, max_nodes, timeout, progress))


def solve_task(task: Task, run: Run, use_rules: bool = True) -> Tour:
    method = run.method
    if method == "blocks" and not task.is_plain:
        raise InputError("blocks needs a full rectangle; use auto for holes or clues")
    if use_rules and (reason := obstacle(task)):
        raise NoTourError(reason)
    engines.check_size(task, method)
    try:
        for case in cases(task, method) if use_rules else task.from_each_start():
            if (route := _find(case, run, method)) is not None:
                return make_tour(task.board, route, run.stats())
    except GaveUp as cause:
        raise run.gave_up(cause) from None
    except MemoryError:
        raise InputError(f"there is not enough free memory to search {task.board!r}") from None
    raise NoTourError(_exhausted(task))


def cases(task: Task, method: str) -> Iterator[Task]:
    """The task narrowed to each start worth trying, (0, 0) first."""
    if task.start is not None:
        yield task
    elif task.end is None and not task.clues and (task.closed or task.is_plain):
        # A loop passes every square, and on a rectangle with any tour a corner has one.
        yield task.pinned(1, next(task.board._each_square()) if task.board._mask else (0, 0))
    elif method in SEARCHES or (task.closed and task.end) or task.board._squares == 1:
        yield from (case for case in task.from_each_start() if not obstacle(case))
    else:
        if task.board._has((0, 0)) and not obstacle(corner := task.pinned(1, (0, 0))):
            yield corner
        yield task


def _find(task: Task, run: Run, method: str) -> Route | None:
    if method in SEARCHES:
        return engines.depth_first(task, run).run(run.watch)
    if not task.is_plain:
        run.method = "clues" if task.clues else "cover"
        return engines.exact(task, run, run.watch)
    if method == "auto" and (route := engines.quick_try(task, run)) is not None:
        return route
    run.method = "blocks"
    return engines.blocks(task, run)


def _exhausted(task: Task) -> str:
    board = task.board
    wanted = "closed tour" if task.closed else "tour"
    if task.start:
        wanted += f" from {board._describe(task.start)}"
    if task.end:
        wanted += f" to {board._describe(task.end)}"
    if task.clues:
        wanted += " that fits the clues"
    return (
        f"a complete search of this {board._rows}x{board._cols} board found that every "
        f"attempt at a {wanted} gets stuck"
    )
