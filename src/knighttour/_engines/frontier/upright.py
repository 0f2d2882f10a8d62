"""A knight's board, laid out for a sweep row by row."""

from __future__ import annotations

from ..._core.frontier.layout import Layout, Rows
from ..._core.proofs import connectivity
from ..._model.notation import Square
from ..._model.shape import read_shape
from ..._model.task import Task
from .tracing import Below, path_along


class Upright:
    """A task without its rim of holes, and no wider than it is tall."""

    repeats = 1  # how often the sweep finds each tour

    def __init__(self, task: Task) -> None:
        board = task.board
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

    def layout(self) -> Layout:
        task = self.task
        goal, spare = task.goal(), [0, 0]
        if not task.closed:
            even, odd = connectivity.colour_counts(goal.graph)
            spare = [1 + even - odd, 1 + odd - even]
            for square in filter(None, (task.start, task.end)):
                spare[sum(square) % 2] -= 1
        elif not (task.start and task.end):
            goal = Task(task.board, None, None, True, {}).goal()
        return Rows(goal, spare)

    def path(self, task: Task, edges: list[tuple[int, int]], below: Below) -> list[Square]:
        """The tour whose edges a walk back through the sweep names, on the board as given."""
        width, way = self.task.board.cols, self._way
        moves = ((divmod(one, width), divmod(other, width)) for one, other in edges)
        path = path_along(moves, self.task, below)
        return [(self._top + at[::way][0], self._left + at[::way][1]) for at in path]
