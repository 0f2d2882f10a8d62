"""`tours`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, shape_of
from .._errors import Stats
from .._tour import Tour, tour_of
from .._walk import Walk
from .engines import Engine, engines_for
from .feasibility import obstacle
from .options import Options, new_watch
from .ordering import read_order
from .solve import has_tour, solve_task
from .task import Task, read_task

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._core.watch import Watch
    from .._notation import Square, SquareLike
    from .options import Progress

_BATCH_SQUARES = 1 << 14


def tours(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
    order: str | Sequence[Sequence[int]] | None = None,
) -> Iterator[Tour]:
    """Yield each tour that `count` counts, lazily and in constant memory.

    They come by start, row by row, and then in the `order` of moves, by default that of
    `dfs`. Loops come by the pair of squares on either side of their start, and then in that order.
    """
    task = read_task(shape_of(rows_or_board, cols), start, end, closed)
    return (tour_of(walk) for walk in list_task(task, order, new_watch(None, timeout, progress)))


def list_task(task: Task, order: object, watch: Watch) -> Iterator[Walk]:
    options = Options("tours", order=None if order is None else read_order(order))
    if obstacle(task):
        return iter(())
    if task.board.squares == 1:
        return iter([solve_task(task, Options("pruned"), watch)])
    return _each_tour(task, next(engines_for(task, options)), options, watch)


def _each_tour(task: Task, engine: Engine, options: Options, watch: Watch) -> Iterator[Walk]:
    board, name, squares = task.board, engine.name, task.board.squares
    try:
        for case in listed_cases(task, options, watch):
            listing = engine.start(case, options, watch)
            while found := listing.following(watch, _BATCH_SQUARES // squares + 1):
                seconds = watch.seconds
                for route, nodes in found:
                    yield Walk(board, route, Stats(name, nodes, nodes - squares, seconds))
                watch.check()
    except MemoryError:
        raise watch.gave_up("the memory limit") from None


def listed_cases(task: Task, options: Options, watch: Watch) -> Iterator[Task]:
    """Tasks with a start that between them have each tour once.

    Asking `auto` first spares the search in move order from proving a case empty.
    """
    for direction, edge in _each_direction(task, options.order):
        if not has_tour(direction, watch):
            continue
        for case in direction.from_each_start():
            watch.check()
            if case is direction or has_tour(case, watch):
                yield Task(case.board, case.start, case.end, case.closed, case.clues, edge)


def _each_direction(
    task: Task, order: bytes
) -> Iterator[tuple[Task, tuple[Square, Square] | None]]:
    """Pin a loop down, with a move that it must use, so that it has one numbering only."""
    total, pins = task.board.squares, task.pins()
    if task.closed and not pins:
        task = task.pinned(1, next(task.board.each_square()))
        pins = task.pins()
    # Run backwards about a given step, a loop keeps just that step and the opposite one.
    if not task.closed or total == 2 or any(2 * (s - min(pins)) % total for s in pins):
        yield task, None
        return
    step = min(pins)
    for after, before in combinations(task.board.moves(pins[step], order), 2):
        if step == total:
            yield task.pinned(1, after), (pins[step], before)
        else:
            yield task.pinned((step - 2) % total + 1, before), (pins[step], after)
