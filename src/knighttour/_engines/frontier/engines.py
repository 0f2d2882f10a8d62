"""Tours from a sweep that keeps its layers: any of a narrow board, or a uniform one.

The layers are a decision diagram of all tours, so a walk back through them meets no dead end.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core.engine import DECLINED, EXHAUSTED, FOUND, RUNNING, Engine
from ..._core.frontier.kept import KeptSweep
from ..._errors import InputError
from ..._model.options import instead
from ..._model.seeds import Chance
from ..._system.cpus import cores
from ..._system.memory import Budget
from ..._system.threads import Helpers
from .plan import Hopeless, goes_by_rows, plans_for, rows_for
from .steps import sweep_all, take_step

if TYPE_CHECKING:
    from ..._core.engine import Outcome
    from ..._core.route import Route
    from ..._core.watch import Watch
    from ..._model.options import Options
    from ..._model.task import Task

_MOST_BYTES = 2 << 30
_MOST_KEPT_BYTES = 1 << 30
_STEP_COST = 200  # in states


def _walk_back(sweep: KeptSweep, seed: int, watch: Watch, budget: Budget) -> Route | None:
    return sweep.tour(Chance(seed).below, watch, lambda part: sweep_all(part, watch, budget))


class Sweeper(Engine):
    """Its work is states."""

    def __init__(self, task: Task, options: Options) -> None:
        self._task, self._seed, self._credit = task, options.nonzero_seed(), 0
        self._budget = Budget(_MOST_BYTES, share_of_free=0.5)
        self._left: list[KeptSweep] | None = None

    def advance(self, watch: Watch, work: int) -> Outcome:
        if self._left is None:
            task, budget = self._task, self._budget
            try:
                layouts = [rows_for(task)] if goes_by_rows(task) else plans_for(task, budget, watch)
            except Hopeless:
                return DECLINED
            kind = task.board.core(KeptSweep)
            self._left = [kind(layout, cores(), counts=False) for layout in layouts]
        self._credit += work
        helpers = Helpers()
        while self._left and self._credit > 0:
            sweep = self._left[0]
            self._credit -= sweep.states + _STEP_COST
            if not take_step(sweep, watch, self._budget, helpers):
                if route := _walk_back(sweep, self._seed, watch, self._budget):
                    self.route = route
                    return FOUND
                del self._left[0]
        return RUNNING if self._left else EXHAUSTED


class Sampler(Engine):
    """Draws each tour with the same chance.

    The last sweep is kept, if it is not too large. That saves time, and changes nothing else: its
    nodes count again, and where they would pass the limit it is swept again, to stop as before.
    """

    _last: tuple[object, KeptSweep, int] | None = None

    def __init__(self, task: Task, options: Options) -> None:
        self._task, self._seed = task, options.seed or 0

    def advance(self, watch: Watch, work: int) -> Outcome:
        swept = self._swept(watch)
        if not (route := swept and _walk_back(swept, self._seed, watch, Budget())):
            return EXHAUSTED
        self.route = route
        return FOUND

    def _swept(self, watch: Watch) -> KeptSweep | None:
        task, last = self._task, Sampler._last
        key = task.board.key(), task.start, task.end, task.closed
        if last is not None and last[0] == key and watch.nodes + last[2] < watch.max_nodes:
            watch.nodes += last[2]
            return last[1]
        Sampler._last = last = None
        budget, before = Budget(), watch.nodes
        try:
            layouts = plans_for(task, budget, watch, keeps_layers=True)
        except Hopeless:
            advice = instead("random", task, "the method random gives a well-mixed tour of it")
            raise InputError(
                f"uniform must count the tours, and {task.board.words} is past the limit for "
                f"that; {advice}"
            ) from None
        if not layouts:
            return None
        swept = task.board.core(KeptSweep)(layouts[0], cores(), counts=True)
        sweep_all(swept, watch, budget)
        if swept.memory < _MOST_KEPT_BYTES:
            Sampler._last = key, swept, watch.nodes - before
        return swept
