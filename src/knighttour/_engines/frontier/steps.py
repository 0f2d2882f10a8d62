"""Runs a sweep that keeps its layers, step by step, on all cores and within its memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core.frontier.sweep import MOST_BITS, Sweep
from ..._system.threads import Helpers, for_each

if TYPE_CHECKING:
    from ..._core.watch import Watch
    from ..._system.memory import Budget

_STATES_FOR_THREADS = 20_000
_SLICE_SECONDS = 0.03


def take_step(sweep: Sweep, watch: Watch, budget: Budget, helpers: Helpers) -> bool:
    """Sweep one more square, if any is left. Past the budget it raises `MemoryError`."""
    if not sweep.begin_step():
        return False
    unfinished = list(range(sweep.threads))

    def work(thread: int) -> None:
        if sweep.work(thread, _SLICE_SECONDS):
            unfinished.append(thread)

    while unfinished:
        busy, unfinished = unfinished, []
        if sweep.states < _STATES_FOR_THREADS:
            for thread in busy:
                work(thread)
        else:
            watch.threads = max(watch.threads, for_each(work, busy, helpers=helpers))
        if sweep.memory > budget.size:
            raise MemoryError
        watch.check()
    watch.nodes += 0 if sweep.is_repeat else sweep.states
    sweep.end_step()
    return True


def sweep_all(sweep: Sweep, watch: Watch, budget: Budget) -> None:
    helpers = Helpers()
    try:
        while take_step(sweep, watch, budget, helpers):
            pass
    except MemoryError:
        raise watch.gave_up(str(budget)) from None
    except OverflowError:
        raise watch.gave_up(f"the limit of {MOST_BITS:,} bits for a count") from None
