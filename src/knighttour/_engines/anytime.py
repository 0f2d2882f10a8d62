"""For searches that have a best answer so far, and so need not give up at a limit."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .._errors import SearchLimitError
from .solver import lack_of_memory, within_limits

if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .._model.task import Task


def best_by_then(
    task: Task, run: Callable[[Watch], None], best: Callable[[], Route | None], watch: Watch
) -> Route:
    """`best` may be asked while `run` is still at work in another thread."""
    try:
        within_limits(task, lambda: run(watch), watch)
    except SearchLimitError:
        if best() is None:
            raise
    except MemoryError:
        raise lack_of_memory(task) from None
    route = best()
    assert route
    return route
