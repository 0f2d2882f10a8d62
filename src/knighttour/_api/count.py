"""`count`."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, shape_of
from .._counting.planner import count_task
from .._model.notation import amount
from .._model.options import new_watch
from .._model.task import read_flag, read_task
from .._proofs.symmetry import read_symmetry
from .._system.memory import Budget
from .prefix import prefix_for

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._model.notation import SquareLike
    from .._model.options import Progress
    from .prefix import PrefixLike


def count(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    timeout: float | None = None,
    max_memory: SupportsIndex | float | None = None,
    progress: Progress | None = None,
    limit: SupportsIndex | float | None = None,
    symmetry: str | None = None,
    distinct: bool = False,
    prefix: PrefixLike | None = None,
) -> int:
    """The exact number of directed tours, from every start unless one is given.

    With `closed`, each loop counts once. `max_memory` is in bytes, by default three
    quarters of what is free, and at most all of that. A board that is hopeless within it raises
    `InputError` at once; reaching it, or `timeout`, raises `SearchLimitError`. With `limit`, it
    stops as soon as it has found that many. With `distinct`, tours that differ only by direction
    or by the board's turns and mirrors count as one. `symmetry` and `prefix` are as for
    `solve`.
    """
    task = read_symmetry(read_task(shape_of(rows_or_board, cols), start, end, closed), symmetry)
    watch = new_watch(None, timeout, progress)
    budget, distinct = read_budget(max_memory), read_flag(distinct, "distinct")
    return count_task(task, budget, limit, watch, distinct, prefix_for(task, prefix))


def read_budget(max_memory: object) -> Budget:
    return Budget(None if max_memory is None else amount(max_memory, "the memory budget", 1))
