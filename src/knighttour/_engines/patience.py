"""Keeps the limits on boards so large that a single phase of the work outlasts them.

There the work runs in a helper thread, and the caller only watches. At a limit it leaves the
helper behind, which stops at the end of its phase.
"""

from __future__ import annotations

import _thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from .._core.watch import Watch
    from .._model.task import Task

    _Result = TypeVar("_Result")

_LARGE = 200_000  # squares
_LARGE_WITH_CLUES = 900
_LOOK_SECONDS = 0.02


def has_long_phases(task: Task) -> bool:
    return task.board.area > (_LARGE_WITH_CLUES if task.clues else _LARGE)


def watched(work: Callable[[], _Result], watch: Watch) -> _Result:
    if watch.waiter:
        return work()
    results: list[_Result] = []
    failures: list[BaseException] = []
    done = _thread.allocate_lock()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as failure:
            failures.append(failure)
        done.release()

    done.acquire()
    watch.waiter = _thread.get_ident()
    try:
        _thread.start_new_thread(run, ())
    except RuntimeError:  # no thread to be had
        watch.waiter = 0
        return work()
    try:
        while not done.acquire(timeout=_LOOK_SECONDS):
            watch.check()
    except BaseException:
        watch.abandoned = True
        raise
    watch.waiter = 0
    if failures:
        raise failures.pop()
    return results[0]
