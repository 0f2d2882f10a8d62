"""About how many nodes plain DFS would need."""

from __future__ import annotations

from decimal import Decimal

from ..._core.experiments.estimate import Estimator
from ..._core.watch import Watch
from ..._errors import InputError, SearchLimitError
from ..._model.geometry import Order
from ..._model.options import Options
from ..._model.shape import Shape
from ..._model.task import Task
from ..solver import cases, has_tour, solve_task

MOST_SQUARES = 400  # beyond that, random descents seldom meet the bulk of a branch
_RANDOM_STEPS = 24_000_000
_PRUNED_NODES = 2_000_000


def check_estimable(board: Shape) -> None:
    if board.area > MOST_SQUARES:
        raise InputError(f"an estimate has a limit of {MOST_SQUARES} squares; this is {board.size}")


def estimate_nodes(task: Task, order: Order) -> int | None:
    """None if even `pruned` is slow to find the tour at which plain DFS would stop."""
    watch, pruned, nodes = Watch(_PRUNED_NODES), Options("pruned", order=order), 0.0
    for case in cases(task, "dfs", Watch()):
        try:
            tour = list(solve_task(case, pruned, watch)) if has_tour(case, watch) else None
        except SearchLimitError:
            return None
        estimator = task.board.core(Estimator)(case.goal(order), pruned)
        nodes += estimator.nodes_before(tour, _RANDOM_STEPS)
        if tour:
            break
    return int(Decimal(f"{nodes:.2g}"))
