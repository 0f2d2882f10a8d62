"""Drives the frontier sweep: picks a layout, sizes the job, and shares out the steps."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from ..._core.frontier.layout import WIDEST, WIDEST_FRONTIER
from ..._core.frontier.sweep import MOST_BITS, Sweep
from ..._errors import InputError, in_bytes
from ..._model.piece import KNIGHT
from ..._model.shape import Shape
from ..._model.symmetry import Isometry, group_of
from ..._model.task import Task
from ..._system.cpus import cores
from ..._system.memory import Budget
from ..._system.threads import for_each
from .quotient import Graph, Quotient
from .tracing import Move
from .upright import Upright

if TYPE_CHECKING:
    from ..._core.watch import Watch

BYTES_PER_STATE = 24
_STATES_FOR_THREADS = 20_000
_SLICE_SECONDS = 0.03
# By width, a little above what a square adds to the count of a long full board.
_BITS_PER_SQUARE = {3: 0.6, 4: 0.56, 5: 0.86, 6: 1.05}
_BITS_PER_SQUARE_BEYOND = 1.7
_MOST_SQUARES = 2 * MOST_BITS
_MOST_GRAPH_SQUARES = 20_000  # where Python builds the graph
# On a knight's board of so many columns and squares, a search finds a better order than by rows.
_WORTH_ORDERING, _MOST_ORDERED_SQUARES = 6, 200
_GAIN_BY_ORDER = 4
# How many times the measured peak a graph's estimate is: for a knight's loop, and with holes or
# another leaper.
_EXCESS, _EXCESS_IF_SPARSE = 150, 10**6
_COST_OF_ENDS = 10


class Hopeless(InputError):
    """A sweep that is not worth beginning."""


def may_build_a_graph(task: Task) -> bool:
    """Python does that, and looks at no limit meanwhile."""
    board = task.board
    is_wide = min(board.rows, board.cols) >= _WORTH_ORDERING
    return not task.clues and bool(is_wide or task.symmetry or board.leaper != KNIGHT)


def plans_for(task: Task, budget: Budget, keeps_layers: bool = False) -> Sequence[Upright | Graph]:
    """Sweeps that between them find each tour, of a task or of one way to a symmetry."""
    if task.symmetry:
        return graphs_for(task, [task.symmetry.isometry], budget, pairwise(task.symmetry.prefix))
    if task.board.leaper != KNIGHT:
        return graphs_for(task, [], budget)
    upright = Upright(task)
    _check_rows(board := upright.task.board)
    is_ordered = board.cols >= _WORTH_ORDERING and board.area <= _MOST_ORDERED_SQUARES
    states = least_states(upright.task)
    if keeps_layers or not is_ordered:
        _check_memory(board, states * (board.area / 3 if keeps_layers else 1), budget)
        return [upright]
    _check_memory(board, states / _GAIN_BY_ORDER, budget)
    graphs = list(Quotient(board, group_of()).graphs(upright.task))
    return graphs if all(graph.fits for graph in graphs) else [upright]


def check_graph_size(board: Shape) -> None:
    if board.squares > _MOST_GRAPH_SQUARES:
        raise Hopeless(
            f"{board.words} is past the limit of {_MOST_GRAPH_SQUARES:,} squares for "
            "counting with a symmetry, distinct or another leaper"
        )


def graphs_for(
    task: Task, turns: Iterable[Isometry], budget: Budget, forced: Iterable[Move] = ()
) -> list[Graph]:
    """For the tours that all of these turns keep."""
    board = task.board
    too_wide = (
        f"counting on {board.words} would pass the limit of {WIDEST_FRONTIER} squares "
        "on the frontier of the sweep"
    )
    if board.squares > WIDEST_FRONTIER * max(board.rows, board.cols):
        raise Hopeless(too_wide)
    check_graph_size(board)
    graphs = list(Quotient(board, group_of(*turns)).graphs(task, forced))
    for graph in graphs:
        if not graph.fits:
            raise Hopeless(too_wide)
        is_dense = board.leaper == KNIGHT and not board.mask
        states = graph.peak / (_EXCESS if is_dense else _EXCESS_IF_SPARSE)
        _check_memory(board, states * (1 if task.closed else _COST_OF_ENDS), budget)
    return graphs


def _check_rows(board: Shape) -> None:
    name = board.words
    if board.cols > WIDEST:
        raise Hopeless(
            f"counting has a limit of {WIDEST} squares on the shorter side; this is {name}"
        )
    if board.squares > (_MOST_SQUARES if board.mask else _most_squares(board)):
        raise Hopeless(f"the count for {name} is past the limit of {MOST_BITS:,} bits")


def _check_memory(board: Shape, states: float, budget: Budget) -> None:
    """Estimates err low, so what may fit is tried."""
    if (needed := BYTES_PER_STATE * states) > max(budget.size, 1 << 30):
        raise Hopeless(
            f"counting the tours of {board.words} needs at least {in_bytes(needed)}, past {budget}"
        )


def _most_squares(board: Shape) -> float:
    return MOST_BITS / _BITS_PER_SQUARE.get(max(board.cols, 3), _BITS_PER_SQUARE_BEYOND)


def least_states(task: Task) -> float:
    """Fitted below the measured peaks of full boards; each hole on the frontier divides it."""
    board = task.board
    free_ends = 0 if task.closed else (task.start is None) + (task.end is None)
    frontier = 2 * board.cols * board.squares / (board.area)
    holes_share = 1 - board.squares / (board.area)
    exponent = 0.72 * frontier * (1 - 2 * holes_share) - 3.1 + 0.7 * free_ends
    return math.pow(10, exponent)


def take_step(sweep: Sweep, watch: Watch, budget: Budget) -> bool:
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
            for_each(work, busy)
        if sweep.memory > budget.size:
            raise MemoryError
        watch.check()
    watch.nodes += sweep.states
    sweep.end_step()
    return True


def sweep_all(sweep: Sweep, watch: Watch, budget: Budget) -> None:
    try:
        while take_step(sweep, watch, budget):
            pass
    except MemoryError:
        raise watch.gave_up(str(budget)) from None
    except OverflowError:
        raise watch.gave_up(f"the limit of {MOST_BITS:,} bits for a count") from None


def total_of(plans: Iterable[Upright | Graph], watch: Watch, budget: Budget) -> int:
    """Their tours, each once whatever its direction."""
    total, watch.method = 0, "frontier"
    for plan in plans:
        sweep = Sweep(plan.layout(), cores())
        sweep_all(sweep, watch, budget)
        total += sweep.total // plan.repeats
    return total
