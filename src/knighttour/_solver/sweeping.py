"""Tours from a sweep that keeps its layers: any of a narrow board, or a uniform one."""

from __future__ import annotations

from threading import Lock
from typing import TYPE_CHECKING

from .._core.count.kept import KeptSweep
from .._errors import InputError
from .._system.memory import available_memory
from .frontier import Upright, sweep_all, take_step, why_hopeless
from .seeds import Chance

if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .task import Task

_MOST_BYTES = 2 << 30
_MOST_KEPT_BYTES = 1 << 30
_STEP_COST = 200  # in states


class Sweeper:
    """Its work is states."""

    route: Route

    def __init__(self, task: Task, seed: int) -> None:
        self._upright, self._seed, self._credit = Upright(task), seed, 0
        self._sweep = KeptSweep(*self._upright.sweep_arguments(), False)
        self._budget = min(_MOST_BYTES, available_memory() // 2)

    def turn(self, watch: Watch, work: int) -> bool | None:
        self._credit += work
        while self._credit > 0:
            self._credit -= self._sweep.states + _STEP_COST
            if not take_step(self._sweep, watch, self._budget):
                if route := self._upright.route(self._sweep, Chance(self._seed).below):
                    self.route = route
                return route is not None
        return None


class Sampler:
    """Draws each tour with the same chance. The last sweep is kept, if it is not too large."""

    _last: tuple[object, KeptSweep, Lock] | None = None

    def __init__(self, task: Task, seed: int) -> None:
        self._task, self._seed = task, seed

    def run(self, watch: Watch) -> Route | None:
        task, upright, last = self._task, Upright(self._task), Sampler._last
        key = task.board.key(), task.start, task.end, task.closed
        if last is None or last[0] != key:
            Sampler._last = last = None
            budget = available_memory() * 3 // 4
            if why_hopeless(task, budget, keeps_layers=True):
                raise InputError(
                    f"uniform must count the tours, and a {task.board.size} board is past the "
                    "limit for that; the method random gives a well-mixed tour of any board"
                )
            last = key, KeptSweep(*upright.sweep_arguments(), True), Lock()
            sweep_all(last[1], watch, budget)
            Sampler._last = last if last[1].memory < _MOST_KEPT_BYTES else None
        with last[2]:
            return upright.route(last[1], Chance(self._seed).below)
