"""Hands a clue puzzle to CaDiCaL, which learns from its conflicts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core.exact.formula import Formula

if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .task import Task

_MOST_VARIABLES = 300_000  # about half a gigabyte
_SMALL = 4000  # variables; in a larger formula a conflict takes longer
_VARIABLES_PER_CONFLICT = 12  # what loading costs, on the scale of the work
_SLICE = 1_500_000  # variables times conflicts, between looks at the limits


class Learner:
    """Its work, and its nodes, are conflicts."""

    route: Route

    def __init__(self, task: Task) -> None:
        self._formula = Formula(task.problem())
        self._credit = -min(self._formula.variables, _SMALL) / _VARIABLES_PER_CONFLICT
        self._known: list[Route] = []
        self._solver: _CaDiCaL | None = None

    def exclude(self, route: Route) -> None:
        self._known.append(route)

    def turn(self, watch: Watch, work: int) -> bool | None:
        variables = self._formula.variables
        if not variables:
            return False
        if variables > _MOST_VARIABLES:
            raise MemoryError
        self._credit += work * min(1, _SMALL / variables)
        if self._credit <= 0:
            return None
        solver = self._solver = self._solver or self._loaded(watch)
        while self._known:
            solver.add([self._formula.excluding(self._known.pop())])
        while self._credit > 0:
            conflicts = min(max(10, _SLICE // variables), 500, watch.max_nodes - watch.nodes)
            answer = solver.solve(conflicts)
            if answer is not None:
                if answer:
                    self.route = self._formula.route(solver.model())
                return answer
            self._credit -= conflicts
            watch.nodes += conflicts
            watch.backtracks += conflicts
            watch.check()
        return None

    def _loaded(self, watch: Watch) -> _CaDiCaL:
        solver = _CaDiCaL()
        while (clauses := self._formula.next_clauses()) is not None:
            solver.add(clauses)
            watch.check()
        return solver


class _CaDiCaL:
    """PySAT's compiled module. Its wrapper takes 0.1 s to import, and takes over Ctrl-C."""

    def __init__(self) -> None:
        import pysolvers

        self._module, self._handle = pysolvers, pysolvers.cadical195_new()
        pysolvers.cadical195_set(self._handle, "phase", 0)  # nearly all variables are false

    def __del__(self) -> None:
        if hasattr(self, "_handle"):
            self._module.cadical195_del(self._handle, None)

    def add(self, clauses: list[list[int]]) -> None:
        for clause in clauses:
            self._module.cadical195_add_cl(self._handle, clause)

    def solve(self, conflicts: int) -> bool | None:
        self._module.cadical195_cbudget(self._handle, conflicts)
        return {1: True, -1: False}.get(self._module.cadical195_solve_lim(self._handle, [], 0))

    def model(self) -> list[int]:
        return list(self._module.cadical195_model(self._handle))
