"""`count`."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, shape_of
from .._errors import InputError
from .._notation import whole_number
from .._system.memory import available_memory
from .engines import engines_for
from .feasibility import obstacle
from .frontier import why_hopeless
from .options import Options, new_watch
from .solve import has_tour
from .task import Task, read_task
from .tours import listed_cases

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._core.watch import Watch
    from .._notation import SquareLike
    from .options import Progress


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
    task = read_task(shape_of(rows_or_board, cols), start, end, closed)
    return count_task(task, max_memory, new_watch(None, timeout, progress))


def count_task(task: Task, max_memory: object, watch: Watch) -> int:
    budget = 2**63 if max_memory is None else whole_number(max_memory, "the memory budget", 1)
    if obstacle(task):
        return 0
    if task.board.squares == 1:
        return 1
    options = Options("count", max_memory=min(budget, available_memory() * 3 // 4))
    try:
        for engine in engines_for(task, options):
            parts = [task] if engine.name == "frontier" else listed_cases(task, options, watch)
            return sum(engine.start(part, options, watch).count(watch) for part in parts)
    except MemoryError:
        raise watch.gave_up("the memory limit") from None
    if not has_tour(task, watch):
        return 0
    raise InputError(why_hopeless(task, options.max_memory))
