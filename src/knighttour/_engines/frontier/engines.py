"""Tours from a sweep that keeps its layers: any of a narrow board, or a uniform one."""

from __future__ import annotations

from array import array
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ..._core.engine import DECLINED, EXHAUSTED, FOUND, RUNNING, Engine
from ..._core.frontier.kept import KeptSweep
from ..._core.route import Listed
from ..._errors import InputError
from ..._model.options import instead
from ..._model.piece import KNIGHT
from ..._model.seeds import Chance
from ..._system.cpus import cores
from ..._system.memory import Budget
from ..._system.threads import supervised
from .plan import Hopeless, plans_for, sweep_all, take_step
from .upright import Upright

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..._core.engine import Outcome
    from ..._core.route import Route
    from ..._core.watch import Watch
    from ..._model.options import Options
    from ..._model.task import Task
    from .quotient import Graph

_MOST_BYTES = 2 << 30
_MOST_KEPT_BYTES = 1 << 30
_STEP_COST = 200  # in states
_LONG_WALK = 2000  # squares


class _Swept(NamedTuple):
    plan: Upright | Graph
    sweep: KeptSweep

    def route(self, task: Task, seed: int, watch: Watch) -> Route | None:
        def walk_back() -> Route | None:
            below = Chance(seed).below
            if (edges := self.sweep.edges(below)) is None:
                return None
            squares = array("i", chain.from_iterable(self.plan.path(task, edges, below)))
            return Listed(task.board.rows, task.board.cols, squares)

        return supervised(walk_back, watch) if task.board.squares > _LONG_WALK else walk_back()


def _sweeps_for(task: Task, budget: Budget, watch: Watch, counts: bool) -> list[_Swept]:
    def lay_out(plans: Sequence[Upright | Graph]) -> list[_Swept]:
        return [_Swept(plan, KeptSweep(plan.layout(), cores(), counts)) for plan in plans]

    if task.board.leaper != KNIGHT or task.symmetry:  # Python builds a graph, blind to the limits
        return supervised(lambda: lay_out(plans_for(task, budget)), watch)
    return lay_out(plans_for(task, budget, keeps_layers=True) if counts else [Upright(task)])


class Sweeper(Engine):
    """Its work is states."""

    def __init__(self, task: Task, options: Options) -> None:
        self._task, self._seed, self._credit = task, options.nonzero_seed(), 0
        self._budget = Budget(_MOST_BYTES, share_of_free=0.5)
        self._left: list[_Swept] | None = None

    def advance(self, watch: Watch, work: int) -> Outcome:
        if self._left is None:
            try:
                self._left = _sweeps_for(self._task, self._budget, watch, counts=False)
            except Hopeless:
                return DECLINED
        self._credit += work
        while self._left and self._credit > 0:
            sweep = self._left[0].sweep
            self._credit -= sweep.states + _STEP_COST
            if not take_step(sweep, watch, self._budget):
                if route := self._left[0].route(self._task, self._seed, watch):
                    self.route = route
                    return FOUND
                del self._left[0]
        return RUNNING if self._left else EXHAUSTED


class Sampler(Engine):
    """Draws each tour with the same chance.

    The last sweep is kept, if it is not too large. That saves time, and changes nothing else: its
    nodes count again, and where they would pass the limit it is swept again, to stop as before.
    """

    _last: tuple[object, _Swept, int] | None = None

    def __init__(self, task: Task, options: Options) -> None:
        self._task, self._seed = task, options.seed or 0

    def advance(self, watch: Watch, work: int) -> Outcome:
        swept = self._swept(watch)
        if not (route := swept and swept.route(self._task, self._seed, watch)):
            return EXHAUSTED
        self.route = route
        return FOUND

    def _swept(self, watch: Watch) -> _Swept | None:
        task, last = self._task, Sampler._last
        key = task.board.key(), task.start, task.end, task.closed
        if last is not None and last[0] == key and watch.nodes + last[2] < watch.max_nodes:
            watch.nodes += last[2]
            return last[1]
        Sampler._last = last = None
        budget, before = Budget(), watch.nodes
        try:
            swept = next(iter(_sweeps_for(task, budget, watch, counts=True)), None)
        except Hopeless:
            advice = instead("random", task, "the method random gives a well-mixed tour of it")
            raise InputError(
                f"uniform must count the tours, and {task.board.words} is past the limit for "
                f"that; {advice}"
            ) from None
        if swept is None:
            return None
        sweep_all(swept.sweep, watch, budget)
        if swept.sweep.memory < _MOST_KEPT_BYTES:
            Sampler._last = key, swept, watch.nodes - before
        return swept
