"""Tours from a sweep that keeps its layers: any of a narrow board, or a uniform one."""

from __future__ import annotations

from array import array
from itertools import chain
from threading import Lock
from typing import TYPE_CHECKING

from .._core.count.kept import KeptSweep
from .._core.route import Listed
from .._errors import InputError
from .._piece import KNIGHT
from .._system.cpus import cores
from .._system.memory import available_memory
from .frontier import Hopeless, plans_for, sweep_all, take_step
from .seeds import Chance
from .upright import Upright

if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .quotient import Graph
    from .task import Task

_MOST_BYTES = 2 << 30
_MOST_KEPT_BYTES = 1 << 30
_STEP_COST = 200  # in states


def _route(task: Task, plan: Upright | Graph, sweep: KeptSweep, seed: int) -> Route | None:
    below = Chance(seed).below
    if (edges := sweep.edges(below)) is None:
        return None
    squares = array("i", chain.from_iterable(plan.path(task, edges, below)))
    return Listed(task.board.rows, task.board.cols, squares)


class Sweeper:
    """Its work is states."""

    route: Route

    def __init__(self, task: Task, seed: int) -> None:
        self._task, self._seed, self._credit = task, seed, 0
        self._budget = min(_MOST_BYTES, available_memory() // 2)
        try:
            is_rows = task.board.leaper == KNIGHT and not task.symmetry
            plans = [Upright(task)] if is_rows else plans_for(task, self._budget)
        except Hopeless:
            raise MemoryError from None
        self._sweeps = [(plan, KeptSweep(plan.layout(), cores(), False)) for plan in plans]

    def turn(self, watch: Watch, work: int) -> bool | None:
        self._credit += work
        while self._sweeps and self._credit > 0:
            plan, sweep = self._sweeps[0]
            self._credit -= sweep.states + _STEP_COST
            if not take_step(sweep, watch, self._budget):
                if route := _route(self._task, plan, sweep, self._seed):
                    self.route = route
                    return True
                del self._sweeps[0]
        return None if self._sweeps else False


class Sampler:
    """Draws each tour with the same chance. The last sweep is kept, if it is not too large."""

    _last: tuple[object, Upright | Graph, KeptSweep, Lock] | None = None

    def __init__(self, task: Task, seed: int) -> None:
        self._task, self._seed = task, seed

    def run(self, watch: Watch) -> Route | None:
        task, last = self._task, Sampler._last
        key = task.board.key(), task.start, task.end, task.closed
        if last is None or last[0] != key:
            Sampler._last = last = None
            budget = available_memory() * 3 // 4
            try:
                plans = plans_for(task, budget, keeps_layers=True)
            except Hopeless:
                raise InputError(
                    f"uniform must count the tours, and a {task.board.size} board is past the "
                    "limit for that; the method random gives a well-mixed tour of any board"
                ) from None
            if not plans:
                return None
            last = key, plans[0], KeptSweep(plans[0].layout(), cores(), True), Lock()
            sweep_all(last[2], watch, budget)
            Sampler._last = last if last[2].memory < _MOST_KEPT_BYTES else None
        with last[3]:
            return _route(task, last[1], last[2], self._seed)
