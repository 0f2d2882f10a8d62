"""Drives the frontier sweep: lays the board out, sizes the job, and shares out the steps."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING

from .._core.count.frontier import MOST_BITS, WIDEST, Sweep
from .._core.exact import reach
from .._core.route import Listed
from .._errors import in_bytes
from .._notation import Square
from .._shape import Shape, read_shape
from .._system.cpus import cores
from .._system.threads import for_each
from .task import Task

if TYPE_CHECKING:
    from .._core.count.kept import KeptSweep
    from .._core.problem import Problem
    from .._core.route import Route
    from .._core.watch import Watch

BYTES_PER_STATE = 24
_STATES_FOR_THREADS = 20_000
_SLICE_SECONDS = 0.03
# By width, a little above what a square adds to the count of a long full board.
_BITS_PER_SQUARE = {3: 0.6, 4: 0.56, 5: 0.86, 6: 1.05}
_BITS_PER_SQUARE_BEYOND = 1.7
_MOST_SQUARES = 2 * MOST_BITS


class Upright:
    """A task without its rim of holes, and no wider than it is tall."""

    def __init__(self, task: Task) -> None:
        board = self._board = task.board
        self._top = self._left = 0
        rows, cols, holes = board.rows, board.cols, None
        if board.mask is not None:
            present = ~board.hole_array()
            used_rows, used_cols = present.sum(axis=1), present.sum(axis=0)
            (top, bottom), (left, right) = (
                used.nonzero()[0][[0, -1]] for used in (used_rows, used_cols)
            )
            self._top, self._left = int(top), int(left)
            holes = board.hole_array()[top : bottom + 1, left : right + 1]
            rows, cols = holes.shape
        self._way = 1 if cols <= rows else -1
        if holes is not None and self._way < 0:
            holes = holes.T
        turned = read_shape(max(rows, cols), min(rows, cols), holes)
        self.task = Task(turned, self._moved(task.start), self._moved(task.end), task.closed, {})

    def _moved(self, square: Square | None) -> Square | None:
        if square is None:
            return None
        row, col = (square[0] - self._top, square[1] - self._left)[:: self._way]
        return row, col

    def sweep_arguments(self) -> tuple[Problem, int, int, int]:
        task = self.task
        problem, spare = task.problem(), [0, 0]
        if not task.closed:
            even, odd = reach.colour_counts(problem)
            spare = [1 + even - odd, 1 + odd - even]
            for square in filter(None, (task.start, task.end)):
                spare[sum(square) % 2] -= 1
        elif not (task.start and task.end):
            problem = Task(task.board, None, None, True, {}).problem()
        return problem, cores(), spare[0], spare[1]

    def route(self, sweep: KeptSweep, below: Callable[[int], int]) -> Route | None:
        """A tour from the kept layers, on the board as it was given."""
        from array import array

        if (edges := sweep.edges(below)) is None:
            return None
        task, width, near = self.task, self.task.board.cols, defaultdict(list)
        for one, other in edges:
            near[divmod(one, width)].append(divmod(other, width))
            near[divmod(other, width)].append(divmod(one, width))
        tips = sorted(square for square, others in near.items() if len(others) == 1)
        first = task.start or task.end or (tips[below(2)] if tips else min(near))
        path = [first, near[first][below(len(near[first]))]]
        while len(path) < task.board.squares:
            path += [square for square in near[path[-1]] if square != path[-2]]
        if task.end and not task.start:
            path.reverse()
        top, left, way = self._top, self._left, self._way
        placed = ((top + square[::way][0], left + square[::way][1]) for square in path)
        return Listed(self._board.rows, self._board.cols, array("i", chain.from_iterable(placed)))


def why_hopeless(task: Task, budget: int, keeps_layers: bool = False) -> str | None:
    """A reason not to begin. Estimates of memory err low, so what may fit is tried."""
    task = Upright(task).task
    board, name = task.board, f"a {task.board.size} board"
    if board.cols > WIDEST:
        return f"counting has a limit of {WIDEST} squares on the shorter side; this is {name}"
    if board.squares > (_MOST_SQUARES if board.mask else _most_squares(board)):
        return f"the count for {name} is past the limit of {MOST_BITS:,} bits"
    needed = BYTES_PER_STATE * least_states(task) * (board.area / 3 if keeps_layers else 1)
    if needed > max(budget, 1 << 30):
        return (
            f"counting the tours of {name} needs at least {in_bytes(needed)}, "
            f"past the memory budget of {in_bytes(budget)}"
        )
    return None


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


def take_step(sweep: Sweep, watch: Watch, budget: int) -> bool:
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
        if sweep.memory > budget:
            raise MemoryError
        watch.check()
    watch.nodes += sweep.states
    sweep.end_step()
    return True


def sweep_all(sweep: Sweep, watch: Watch, budget: int) -> None:
    try:
        while take_step(sweep, watch, budget):
            pass
    except MemoryError:
        raise watch.gave_up(f"the memory budget of {in_bytes(budget)}") from None
    except OverflowError:
        raise watch.gave_up(f"the limit of {MOST_BITS:,} bits for a count") from None


class Frontier:
    def __init__(self, task: Task, budget: int) -> None:
        self._task, self._budget = task, budget

    def count(self, watch: Watch) -> int:
        task, sweep = self._task, Sweep(*Upright(self._task).sweep_arguments())
        sweep_all(sweep, watch, self._budget)
        # The sweep knows no direction; a path with neither end given can be walked both ways.
        return sweep.total * (1 if task.closed or task.start or task.end else 2)
