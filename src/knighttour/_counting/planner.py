"""Picks the way to a count: a sweep, a list, or a few solves."""

from __future__ import annotations

from functools import cache, partial
from itertools import islice
from typing import TYPE_CHECKING

from .._engines.frontier.plan import Hopeless, check_table_size, plans_for
from .._engines.solver import has_tour
from .._errors import InputError
from .._model.notation import amount
from .._model.task import Task
from .._proofs import obstacle
from .._proofs.symmetry import moves_nothing, ways_of
from .._system.threads import supervised
from .burnside import Burnside, isometries_of
from .one_by_one import (
    NO_LIMIT,
    by_listing,
    by_seeds,
    distinct_by_listing,
    each_solution,
)

if TYPE_CHECKING:
    from .._core.watch import Watch
    from .._engines.finishing import Prefix
    from .stores.memory import Store

_FEW = 16  # so many tours are sooner found one by one
_NODES_BEFORE_SWEEPING = 3 * 10**6
_WALKABLE_SQUARES = 48  # so few squares can be walked, however far apart they lie
_SPARSE_SQUARES = 400  # up to here, another leaper may have so few tours that a walk is worth a try
_MOST_ALIKE = 16  # tours that count as one distinct tour


def count_task(
    task: Task,
    store: Store,
    limit: object,
    watch: Watch,
    distinct: bool = False,
    prefix: Prefix | None = None,
) -> int:
    most = None if limit is None else amount(limit, "the limit", 0)
    if distinct and (prefix or task.pins()):
        raise InputError(
            "distinct cannot be given with a start, an end, a prefix or clues, "
            "which a turn or mirror moves"
        )
    if distinct and not task.board.geometry.is_grid:
        raise InputError(f"distinct is not for {task.board.geometry.features}")
    if prefix:
        return count_task(prefix.rest, store, limit, watch) if prefix.rest else 0
    watch.method = "frontier"
    work = partial(_counted, task, store, most, distinct, watch)
    is_slow_to_stop = task.has_long_phases and not task.is_plain
    return supervised(work, watch) if is_slow_to_stop else work()


def _counted(task: Task, store: Store, most: int | None, distinct: bool, watch: Watch) -> int:
    if most == 0 or obstacle(task) or not ways_of(task):
        return 0
    if task.board.squares == 1:
        return 1
    try:
        if distinct:
            return _distinct(task, most, store, watch)
        return _exactly(task, store, watch) if most is None else _up_to(task, most, store, watch)
    except Hopeless as refusal:
        raise InputError(str(refusal)) from None
    except MemoryError:
        raise watch.gave_up("the memory limit") from None


def _exactly(task: Task, store: Store, watch: Watch) -> int:
    board = task.board
    if task.clues or board.squares <= 3:
        return by_listing(task, NO_LIMIT, watch)
    try:
        if task.symmetry:
            return Burnside(task, store, watch).symmetric()
        # The sweep knows no direction; a path with neither end given can be walked both ways.
        directions = 1 if task.closed or task.start or task.end else 2
        return directions * store.total_of(plans_for(task, store, watch), watch)
    except Hopeless:
        if board.squares <= _WALKABLE_SQUARES and not task.is_plain:
            return by_listing(task, NO_LIMIT, watch)
        # Without a tour the count is 0 after all; but a refusal must not wait for a long search.
        if not task.has_long_phases and not has_tour(task, watch):
            return 0
        if not board.is_knights and board.squares <= _SPARSE_SQUARES:
            patience = watch.nodes + _NODES_BEFORE_SWEEPING
            if (found := by_listing(task, NO_LIMIT, watch, lambda: watch.nodes > patience)) >= 0:
                return found
        raise


def _up_to(task: Task, most: int, store: Store, watch: Watch) -> int:
    if task.clues and most <= _FEW:
        return sum(1 for _ in islice(each_solution(task, watch), most))
    if most <= _FEW and by_seeds(task, most, watch) == most:
        return most
    if most < NO_LIMIT:
        # Planning a sweep can take far longer than a short list, so that waits until it matters.
        can_sweep = cache(partial(_can_sweep, task, store, watch))
        found = by_listing(
            task, most, watch, lambda: watch.nodes > _NODES_BEFORE_SWEEPING and can_sweep()
        )
        if found >= 0:
            return min(found, most)
    return min(_exactly(task, store, watch), most)


def _can_sweep(task: Task, store: Store, watch: Watch) -> bool:
    try:
        for way in () if task.clues else ways_of(task):
            plans_for(way, store, watch)
    except Hopeless:
        return False
    return not task.clues


def _distinct(task: Task, most: int | None, store: Store, watch: Watch) -> int:
    enough = _MOST_ALIKE * (most or 0)
    total = _up_to(task, enough, store, watch) if most else None
    if most and total == enough:
        return most
    check_table_size(task.board)
    total = _exactly(task, store, watch) if total is None else total
    isometries = isometries_of(task.board)
    if any(moves_nothing(task.board, isometry) for isometry in isometries[1:]):
        total = distinct_by_listing(task, isometries, watch)
    elif total:
        total = Burnside(task, store, watch).distinct(total, isometries)
    return min(total, most or total)
