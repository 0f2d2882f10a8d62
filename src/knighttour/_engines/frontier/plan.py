"""Picks the order of a sweep by its frontier, and refuses a sweep that cannot end."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import pow
from typing import TYPE_CHECKING

from ..._core.frontier.layout import WIDEST_FRONTIER, Layout, Rows
from ..._core.frontier.sweep import MOST_BITS
from ..._core.goal import Goal
from ..._errors import InputError
from ..._model.geometry.symmetry import Isometry, group_of
from ..._model.shape import Shape
from ..._model.task import Task
from .pivots import Cases

if TYPE_CHECKING:
    from ..._core.frontier.quotient import Move
    from ..._core.watch import Watch
    from ..._system.memory import Budget

# By width, a little above what a square adds to the count of a long full board.
_BITS_PER_SQUARE = {3: 0.6, 4: 0.56, 5: 0.86, 6: 1.05}
_BITS_PER_SQUARE_BEYOND = 1.7
_MOST_TABLE_SQUARES = 20_000
# With a frontier of so many by rows, a search finds a better order; but not on a long rectangle.
_WORTH_ORDERING, _MOST_ORDERED_RECTANGLE = 13, 200
_GAIN_OF_ORDERING = 8  # at most, in states, on a full board
# At least how many times the measured peak a table's estimate is: for the knight without and with
# holes, and for other leapers, whose forced moves may leave next to no states.
_EXCESS, _EXCESS_OF_OTHERS = (150, 1000), 10**6


class Hopeless(InputError):
    """A sweep that is not worth beginning."""


def plans_for(task: Task, budget: Budget, watch: Watch, keeps_layers: bool = False) -> list[Layout]:
    """Sweeps that between them find each tour, of a task or of one way to a symmetry."""
    board = task.board
    if way := task.symmetry:
        return tables_for(task, [way.isometry], pairwise(way.prefix), budget, watch)
    if not goes_by_rows(task):
        return tables_for(task, [], [], budget, watch)
    _check_width(board)
    _check_bits(board)
    rows = rows_for(task)
    is_short = board.squares <= (_MOST_TABLE_SQUARES if board.mask else _MOST_ORDERED_RECTANGLE)
    # A seed's tour depends on the order, so where layers are kept it stays that by rows.
    if not rows.fits or (rows.width >= _WORTH_ORDERING and is_short and not keeps_layers):
        if rows.fits and not board.mask:  # a table's own estimate falls far short on a large one
            _check_memory(board, _least_states(task, rows) / _GAIN_OF_ORDERING, budget)
        return tables_for(task, [], [], budget, watch)
    steps = rows.across * rows.along
    layers = min(steps / 3, 5 * steps**0.5) if keeps_layers else 1  # a long sweep keeps few
    _check_memory(board, layers * _least_states(task, rows), budget)
    return [rows]


def strip_for(task: Task, budget: Budget) -> Rows:
    """For a full board and all that are shorter, with the four more lines that `Steps` wants."""
    board = task.board
    _check_width(board, 2 * board.rows + 1)
    _check_bits(board)
    longer = Task(Shape(board.rows, board.cols + 4), None, None, task.closed, {})
    rows = Rows(_goal_of(longer), is_coloured=board.rows % 2 == 0)
    _check_memory(board, _least_states(longer, rows), budget)
    return rows


def goes_by_rows(task: Task) -> bool:
    return task.board.is_knights and not task.symmetry


def rows_for(task: Task) -> Rows:
    return Rows(_goal_of(task))


def _goal_of(task: Task) -> Goal:
    return task.board.core(Goal)(task.board.graph(), task.start, task.end, task.closed)


def tables_for(
    task: Task, isometries: Iterable[Isometry], forced: Iterable[Move], budget: Budget, watch: Watch
) -> list[Layout]:
    """For the tours with these moves that all of the isometries keep, in a searched order."""
    board = task.board
    _check_width(board)
    check_table_size(board)
    tables = Cases(task, _goal_of(task), group_of(*isometries), watch).layouts(forced)
    for table in tables:
        _check_width(board, table.width)
        excess = _EXCESS[bool(board.mask)] if board.is_knights else _EXCESS_OF_OTHERS
        _check_memory(board, table.peak / excess, budget)
    return tables


def check_table_size(board: Shape) -> None:
    if board.squares > _MOST_TABLE_SQUARES:
        raise Hopeless(
            f"{board.words} is past the limit of {_MOST_TABLE_SQUARES:,} squares for "
            "counting with a symmetry, distinct, another geometry or over 11 squares each way"
        )


def _check_width(board: Shape, width: int = 0) -> None:
    """No order's frontier is narrower than the board is on average."""
    if max(width, board.squares / max(board.sides)) > WIDEST_FRONTIER:
        raise Hopeless(
            f"counting on {board.words} would pass the limit of {WIDEST_FRONTIER} squares "
            "on the frontier of the sweep"
        )


def _check_bits(board: Shape) -> None:
    side = max(min(board.rows, board.cols), 3)
    bits = 0.5 if board.mask else _BITS_PER_SQUARE.get(side, _BITS_PER_SQUARE_BEYOND)
    if board.squares * bits > MOST_BITS:
        raise Hopeless(f"the count for {board.words} is past the limit of {MOST_BITS:,} bits")


def _check_memory(board: Shape, states: float, budget: Budget) -> None:
    """Estimates err low, so what may fit is tried."""
    if shortfall := budget.shortfall(states):
        raise Hopeless(f"counting the tours of {board.words} {shortfall}")


def _least_states(task: Task, rows: Rows) -> float:
    """Fitted below the measured peaks of full boards; each hole on the frontier divides it."""
    free_ends = 0 if task.closed else (task.start is None) + (task.end is None)
    density = task.board.squares / (rows.across * rows.along)
    return pow(10, 1.44 * rows.across * density * (2 * density - 1) - 3.1 + 0.7 * free_ends)
