"""`tours`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, shape_of
from .._core.listing.batch import each_tour
from .._engines.listing import list_task
from .._errors import InputError
from .._model.options import new_watch
from .._model.task import read_flag, read_task
from .._proofs.symmetry import read_symmetry
from .._tour import Tour
from .prefix import prefix_for

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._model.notation import SquareLike
    from .._model.options import Progress
    from .prefix import PrefixLike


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
    ordered: bool = True,
    symmetry: str | None = None,
    prefix: PrefixLike | None = None,
) -> Iterator[Tour]:
    """Yield each tour that `count` counts, lazily and in constant memory.

    They come by start, row by row, and then in the `order` of moves, by default that of
    `dfs`. Loops come by the pair of squares on either side of their start, and then in that order.
    With `ordered=False` no order is promised, and they come sooner. `symmetry` and `prefix` are as
    for `solve`.
    """
    task = read_symmetry(read_task(shape_of(rows_or_board, cols), start, end, closed), symmetry)
    if not (ordered := read_flag(ordered, "ordered")) and order is not None:
        raise InputError("order cannot be given with ordered=False")
    watch = new_watch(None, timeout, progress)
    batches = list_task(task, order, watch, ordered, prefix_for(task, prefix))
    return task.board.core(each_tour)(batches, Tour, task.board, watch)
