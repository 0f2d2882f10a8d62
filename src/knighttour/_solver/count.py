"""`count` and `tours`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, repeat
from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, as_board
from .._core.dfs.listing import Listing
from .._core.watch import GaveUp
from .._errors import InputError, NoTourError
from .._limits import available_memory
from .._notation import Square, whole_number
from .._tour import Tour, make_tour
from . import engines, frontier
from .feasibility import obstacle
from .options import Run
from .solve import solve_task
from .task import Task, read_task

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._notation import SquareLike
    from .options import Progress

_SEARCHABLE_SQUARES = 48  # so few squares can be walked, however far apart they lie
_BATCH_SQUARES = 1 << 14


def count(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    timeout: float | None = None,
    max_memory: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> int:
    """The exact number of directed tours, from every start unless one is given.

    With `closed`, each loop counts once. `max_memory` is in bytes, by default three
    quarters of what is free. A board that is hopeless within it raises `InputError` at
    once; reaching it, or `timeout`, raises `SearchLimitError`.
    """
    task = read_task(as_board(rows_or_board, cols), start, end, closed)
    return count_task(task, timeout, max_memory, progress)


def count_task(task: Task, timeout: object, max_memory: object, progress: Progress | None) -> int:
    budget = None if max_memory is None else whole_number(max_memory, "the memory budget", 1)
    run = Run("auto", timeout=timeout, progress=progress)
    if obstacle(task):
        return 0
    with _giving_up(run):
        if task.clues or task.board._squares <= 3:
            return _count_by_search(task, run)
        budget = min(budget or 2**63, available_memory() * 3 // 4)
        run.method, upright = "frontier", frontier.upright(task)
        if (refusal := frontier.why_hopeless(upright, budget)) is None:
            return frontier.count(upright, run, budget)
        if task.board._squares <= _SEARCHABLE_SQUARES and not task.is_plain:
            return _count_by_search(task, run)
        if not _has_tour(task, run):
            return 0
        raise InputError(refusal)


@contextmanager
def _giving_up(run: Run) -> Iterator[None]:
    try:
        yield
    except GaveUp as cause:
        raise run.gave_up(cause) from None
    except MemoryError:
        raise run.gave_up(GaveUp("memory limit")) from None


def _count_by_search(task: Task, run: Run) -> int:
    run.method = "pruned"
    if task.board._squares == 1:
        return 1
    total = 0
    for listing in _listings(task, run, counting=True):
        listing.run(run.watch)
        total += listing.counted
    return total


def _has_tour(task: Task, run: Run) -> bool:
    method, run.method = run.method, "auto"
    try:
        solve_task(task, run)
    except NoTourError:
        return False
    finally:
        run.method = method
    return True


def tours(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Iterator[Tour]:
    """Yield each tour that `count` counts, lazily and in constant memory.

    They come by start, row by row, and then in the order of `dfs`. Loops come by the
    pair of squares on either side of their start, and then in that order.
    """
    task = read_task(as_board(rows_or_board, cols), start, end, closed)
    return list_task(task, timeout, progress)


def list_task(task: Task, timeout: object, progress: Progress | None) -> Iterator[Tour]:
    run = Run("pruned", timeout=timeout, progress=progress)
    if obstacle(task):
        return iter(())
    engines.check_size(task, "pruned")
    return _each_tour(task, run)


def _each_tour(task: Task, run: Run) -> Iterator[Tour]:
    board = task.board
    if board._squares == 1:
        yield solve_task(task, run)
        return
    batch = _BATCH_SQUARES // board._squares + 1
    with _giving_up(run):
        for listing in _listings(task, run, counting=False):
            while routes := listing.following(run.watch, batch):
                stats = run.stats()
                yield from map(make_tour, repeat(board), routes, repeat(stats))
                run.watch.check()


def _listings(task: Task, run: Run, counting: bool) -> Iterator[Listing]:
    """Searches that between them find each tour once.

    Asking `auto` first spares the search in move order from proving a case empty.
    """
    for direction, edge in _each_direction(task):
        if not _has_tour(direction, run):
            continue
        for case in direction.from_each_start():
            run.watch.check()
            if case is direction or _has_tour(case, run):
                yield Listing(case.problem(), counting, edge)


def _each_direction(task: Task) -> Iterator[tuple[Task, tuple[Square, Square] | None]]:
    """Pin a loop down, with a move that it must use, so that it has one numbering only."""
    total, pins = task.board._squares, task.pins()
    if task.closed and not pins:
        task = task.pinned(1, next(task.board._each_square()))
        pins = task.pins()
    # Run backwards about a given step, a loop keeps just that step and the opposite one.
    if not task.closed or total == 2 or any(2 * (s - min(pins)) % total for s in pins):
        yield task, None
        return
    step = min(pins)
    for after, before in combinations(task.board.moves(pins[step]), 2):
        if step == total:
            yield task.pinned(1, after), (pins[step], before)
        else:
            yield task.pinned((step - 2) % total + 1, before), (pins[step], after)
