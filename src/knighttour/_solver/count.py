"""`count`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, shape_of
from .._errors import InputError
from .._notation import whole_number
from .._system.memory import available_memory
from .._walk import Walk
from .engines import engines_for
from .feasibility import obstacle
from .frontier import why_hopeless
from .options import Options, new_watch
from .patience import has_long_phases, watched
from .solve import find_route, has_tour
from .task import Task, read_task
from .tours import Steering, each_direction, listed_cases
from .turns import Team

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._core.route import Route
    from .._core.watch import Watch
    from .._notation import SquareLike
    from .options import Progress

_NO_LIMIT = 2**63
_COMPARED_SQUARES = 1000
_FEW = 16  # so many tours are sooner found one by one
_NODES_BEFORE_SWEEPING = 3 * 10**6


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
    limit: SupportsIndex | None = None,
) -> int:
    """The exact number of directed tours, from every start unless one is given.

    With `closed`, each loop counts once. `max_memory` is in bytes, by default three
    quarters of what is free. A board that is hopeless within it raises `InputError` at
    once; reaching it, or `timeout`, raises `SearchLimitError`. With `limit`, it stops as
    soon as it has found that many.
    """
    task = read_task(shape_of(rows_or_board, cols), start, end, closed)
    return count_task(task, max_memory, limit, new_watch(None, timeout, progress))


def count_task(task: Task, max_memory: object, limit: object, watch: Watch) -> int:
    budget = None if max_memory is None else whole_number(max_memory, "the memory budget", 1)
    most = None if limit is None else whole_number(limit, "the limit", 0)
    if has_long_phases(task) and not task.is_plain:
        return watched(lambda: _counted(task, budget, most, watch), watch)
    return _counted(task, budget, most, watch)


def _counted(task: Task, budget: int | None, most: int | None, watch: Watch) -> int:
    if most == 0 or obstacle(task):
        return 0
    if task.board.squares == 1:
        return 1
    free = available_memory()
    options = Options("count", max_memory=min(budget, free) if budget else free * 3 // 4)
    try:
        return (
            _exactly(task, options, watch) if most is None else _up_to(task, most, options, watch)
        )
    except MemoryError:
        raise watch.gave_up("the memory limit") from None


def _exactly(task: Task, options: Options, watch: Watch) -> int:
    for engine in engines_for(task, options):
        if engine.name == "frontier":
            return int(engine.start(task, options, watch).count(watch))
        return _by_listing(task, _NO_LIMIT, options, watch)
    if not has_tour(task, watch):
        return 0
    raise InputError(why_hopeless(task, options.max_memory))


def _up_to(task: Task, most: int, options: Options, watch: Watch) -> int:
    if task.clues and most <= _FEW:
        return sum(1 for _ in islice(distinct_tours(task, watch), most))
    if most <= _FEW and _by_seeds(task, most, watch) == most:
        return most
    can_sweep = any(engine.name == "frontier" for engine in engines_for(task, options))
    if most < _NO_LIMIT:
        patience = _NODES_BEFORE_SWEEPING if can_sweep else _NO_LIMIT
        if (found := _by_listing(task, most, options, watch, patience)) >= 0:
            return min(found, most)
    return min(_exactly(task, options, watch), most)


def distinct_tours(task: Task, watch: Watch) -> Iterator[Route]:
    """The tours of a clue puzzle, by the engines that solve it; each loop once."""
    options = Options("auto")
    for direction, edge in each_direction(task, options.order):
        if edge is not None:  # the other end of the move is one step on, or one back
            step = next(step for step, square in direction.pins().items() if square == edge[0])
            direction = direction.pinned(
                step + 1 if step < task.board.squares else step - 1, edge[1]
            )
        if not obstacle(direction):
            yield from Team(direction, engines_for(direction, options), options).each_tour(watch)


def _by_seeds(task: Task, most: int, watch: Watch) -> int:
    """How many different tours some seeds give, which is a bound from below."""
    seen = set()
    for seed in range(3 * most):
        if (route := find_route(task, Options("auto", seed=seed), watch)) is None:
            break
        walk = Walk(task.board, route, watch.stats())
        seen.add(_outline(walk, task.closed))
        if len(seen) == most:
            break
    return len(seen)


def _outline(tour: Walk, is_loop: bool) -> frozenset[object]:
    """What it does on the board's first squares; the same for each numbering of a loop."""
    board, route = tour.board, tour.route
    corner = list(islice(board.each_square(), _COMPARED_SQUARES))
    steps = [route.step(*square) for square in corner]
    if not is_loop:
        return frozenset(enumerate(steps))
    onward = (route.square(step % len(tour)) for step in steps)
    back = (route.square((step - 2) % len(tour)) for step in steps)
    return frozenset(zip(corner, map(frozenset, zip(onward, back, strict=True)), strict=True))


def _by_listing(
    task: Task, most: int, options: Options, watch: Watch, patience: int = _NO_LIMIT
) -> int:
    """At least `most`, if there are that many; -1 if that takes more nodes than `patience`."""
    (engine,), total = engines_for(task, Options("tours")), 0
    for case in listed_cases(task, options, watch):
        listing, steering = engine.start(case, options, watch), Steering(case, watch)
        before = 0
        while not listing.count(watch, steering.patience, most - total):
            if watch.nodes > patience:
                return -1
            if before == (before := listing.counted):
                steering.out_of_dead_end(listing)
        if (total := total + listing.counted) >= most:
            break
    return total
