"""Drives the frontier count: lays the board out, sizes the job, and shares out the steps."""

from __future__ import annotations

import math

from .._core.count.frontier import MOST_BITS, WIDEST, Sweep
from .._core.exact import reach
from .._core.watch import Watch
from .._errors import in_bytes
from .._notation import Square
from .._shape import read_shape
from .._system.cpus import cores
from .._system.threads import for_each
from .task import Task

_BYTES_PER_STATE = 24
_STATES_FOR_THREADS = 20_000
_SLICE_SECONDS = 0.03
_LEAST_BITS_PER_SQUARE = 0.5  # that a count gains as the board grows longer


def upright(task: Task) -> Task:
    """The same task without its rim of holes, and no wider than it is tall."""
    board = task.board
    top = left = 0
    rows, cols, holes = board.rows, board.cols, None
    if board.mask is not None:
        holes = board.hole_array()
        present = ~holes
        used_rows, used_cols = present.sum(axis=1).nonzero()[0], present.sum(axis=0).nonzero()[0]
        top, left = int(used_rows[0]), int(used_cols[0])
        holes = holes[top : used_rows[-1] + 1, left : used_cols[-1] + 1]
        rows, cols = holes.shape
    way = 1 if cols <= rows else -1

    def moved(square: Square | None) -> Square | None:
        if square is None:
            return None
        row, col = (square[0] - top, square[1] - left)[::way]
        return row, col

    if holes is not None and way < 0:
        holes = holes.T
    turned = read_shape(max(rows, cols), min(rows, cols), holes)
    return Task(turned, moved(task.start), moved(task.end), task.closed, {})


def why_hopeless(task: Task, budget: int) -> str | None:
    """A reason not to begin. Estimates err low, so what may fit is tried."""
    task = upright(task)
    board, name = task.board, f"a {task.board.size} board"
    if board.cols > WIDEST:
        return f"counting has a limit of {WIDEST} squares on the shorter side; this is {name}"
    if board.squares * _LEAST_BITS_PER_SQUARE > MOST_BITS:
        return f"the count for {name} is past the limit of {MOST_BITS:,} bits"
    needed = _BYTES_PER_STATE * _least_states(task)
    if needed > max(budget, 1 << 30):
        return (
            f"counting the tours of {name} needs at least {in_bytes(needed)}, "
            f"past the memory budget of {in_bytes(budget)}"
        )
    return None


def _least_states(task: Task) -> float:
    """Fitted below the measured peaks of full boards; each hole on the frontier divides it."""
    board = task.board
    free_ends = 0 if task.closed else (task.start is None) + (task.end is None)
    frontier = 2 * board.cols * board.squares / (board.area)
    holes_share = 1 - board.squares / (board.area)
    exponent = 0.72 * frontier * (1 - 2 * holes_share) - 3.1 + 0.7 * free_ends
    return math.pow(10, exponent)


class Frontier:
    def __init__(self, task: Task, budget: int) -> None:
        self._task, self._budget = upright(task), budget

    def count(self, watch: Watch) -> int:
        return _count(self._task, watch, self._budget)


def _count(task: Task, watch: Watch, budget: int) -> int:
    problem, threads = task.problem(), cores()
    spare = [0, 0]
    if not task.closed:
        even, odd = reach.colour_counts(problem)
        spare = [1 + even - odd, 1 + odd - even]
        for square in filter(None, (task.start, task.end)):
            spare[sum(square) % 2] -= 1
    elif not (task.start and task.end):
        problem = Task(task.board, None, None, True, {}).problem()
    sweep = Sweep(problem, threads, *spare)

    def work(thread: int) -> None:
        if sweep.work(thread, _SLICE_SECONDS):
            unfinished.append(thread)

    while sweep.begin_step():
        unfinished = list(range(threads))
        while unfinished:
            busy, unfinished = unfinished, []
            if sweep.states < _STATES_FOR_THREADS:
                for thread in busy:
                    work(thread)
            else:
                for_each(work, busy)
            if sweep.memory > budget:
                raise watch.gave_up(f"the memory budget of {in_bytes(budget)}")
            watch.check()
        watch.nodes += sweep.states
        sweep.end_step()
    # The sweep knows no direction; a path with neither end given can be walked both ways.
    return sweep.total * (1 if task.closed or task.start or task.end else 2)
