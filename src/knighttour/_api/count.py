"""`count`, `count_series` and `count_starts`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex

from .._board import Board, shape_of
from .._counting.planner import count_task
from .._counting.series import series_of
from .._counting.starts import starts_of
from .._counting.stores.choice import read_budget, store_for_series, store_for_task
from .._errors import InputError, shown
from .._model.notation import side
from .._model.options import new_watch
from .._model.task import read_flag, read_task
from .._proofs.symmetry import read_symmetry
from .prefix import prefix_for

if TYPE_CHECKING:
    from os import PathLike

    from .._board import SizeLike
    from .._model.notation import SquareLike
    from .._model.options import Progress
    from .prefix import PrefixLike

_MOST_LENGTHS = 10**6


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
    workdir: str | PathLike[str] | None = None,
    client: Any = None,
) -> int:
    """The exact number of directed tours, from every start unless one is given.

    With `closed`, each loop counts once. `max_memory` is in bytes, by default three
    quarters of what is free, and at most all of that. A board that is hopeless within it raises
    `InputError` at once; reaching it, or `timeout`, raises `SearchLimitError`. With `limit`, it
    stops as soon as it has found that many. With `distinct`, tours that differ only by direction
    or by the board's turns and mirrors count as one. `symmetry` and `prefix` are as for
    `solve`.

    With `workdir` the states go to a file in that folder, and after any stop the same call goes on
    from its last whole step. With a `dask.distributed` `client` they stay on its workers.
    """
    task = read_symmetry(read_task(shape_of(rows_or_board, cols), start, end, closed), symmetry)
    watch, distinct = new_watch(None, timeout, progress), read_flag(distinct, "distinct")
    begun = prefix_for(task, prefix)
    with store_for_task(max_memory, workdir, client, task, limit, distinct, begun) as store:
        return count_task(task, store, limit, watch, distinct, begun)


def count_series(
    rows: SupportsIndex,
    lengths: Iterable[SupportsIndex],
    *,
    closed: bool = False,
    timeout: float | None = None,
    max_memory: SupportsIndex | float | None = None,
    progress: Progress | None = None,
    workdir: str | PathLike[str] | None = None,
    client: Any = None,
) -> dict[int, int]:
    """`count(rows, length)` for each length, from one sweep. The options are those of `count`."""
    if isinstance(lengths, (str, bytes)) or not isinstance(lengths, Iterable):
        raise InputError(f"the lengths must be a list or a range, not {shown(lengths)}")
    request = side(rows, "the number of rows"), read_lengths(lengths), read_flag(closed, "closed")
    watch = new_watch(None, timeout, progress)
    with store_for_series(max_memory, workdir, client, request) as store:
        return series_of(*request, store, watch)


def read_lengths(lengths: Iterable[object]) -> list[int]:
    given = list(islice(lengths, _MOST_LENGTHS + 1))
    if len(given) > _MOST_LENGTHS:
        raise InputError(f"the series is past the limit of {_MOST_LENGTHS:,} lengths")
    return [side(length, "a length") for length in given]


def count_starts(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    timeout: float | None = None,
    max_memory: SupportsIndex | float | None = None,
    progress: Progress | None = None,
) -> list[list[Any]]:
    """The directed tours from each square, row by row, and in a box layer by layer; 0 on holes.

    It takes a few times the time of `count`, and keeps the states of all of its steps.
    """
    task = read_task(shape_of(rows_or_board, cols), None, None, False)
    return starts_of(task, read_budget(max_memory), new_watch(None, timeout, progress))
