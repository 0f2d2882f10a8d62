"""Finds a tour of a narrow board by a sweep that keeps its layers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core.count.kept import KeptSweep
from .._system.memory import available_memory
from .frontier import Upright, take_step
from .seeds import Chance

if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .task import Task

_MOST_BYTES = 2 << 30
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
