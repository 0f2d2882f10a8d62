"""Counts by symmetry: the tours that have one, and those that differ by more than one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from .._core.frontier.quotient import Quotient
from .._engines.frontier.plan import tables_for
from .._model.geometry.symmetry import LEFT_TO_RIGHT, QUARTER_TURN, Isometry, group_of
from .._model.task import Task
from .._proofs import obstacle
from .._proofs.symmetry import keeps_board, ways_of

if TYPE_CHECKING:
    from .._core.frontier.quotient import Move
    from .._core.watch import Watch
    from .._model.shape import Shape
    from .stores.memory import Store


def isometries_of(board: Shape) -> list[Isometry]:
    """Those that take the board onto itself, the one that does nothing first."""
    return [
        isometry
        for isometry in group_of(QUARTER_TURN, LEFT_TO_RIGHT)
        if keeps_board(board, isometry)
    ]


class Burnside:
    """For a task without clues, on a board where each isometry moves some squares."""

    def __init__(self, task: Task, store: Store, watch: Watch) -> None:
        self._task, self._store, self._watch = task, store, watch
        self._loop = Task(task.board, task.start, task.end, True, {})
        ways = [(way, way.symmetry.isometry) for way in ways_of(task) if way.symmetry]
        self._loop_isometries = [isometry for way, isometry in ways if way.closed]
        self._paths = {isometry: way for way, isometry in ways if not way.closed}

    def symmetric(self) -> int:
        task = self._task
        given = (task.start is not None) + (task.end is not None)
        numberings = 1 if task.closed else (2 * task.board.squares, 2, 1)[given]
        paths = sum(self._kept(way, [isometry]) for isometry, way in self._paths.items())
        return numberings * self._loops([]) + (1 if given else 2) * paths

    def distinct(self, total: int, group: list[Isometry]) -> int:
        """Burnside's lemma: the mean, over the board's group, of the tours that each one keeps.

        `total` is the task's count.
        """
        if self._task.closed:
            return (total + sum(self._loops([isometry]) for isometry in group[1:])) // len(group)
        return (total // 2 + sum(map(self._paths_kept, group[1:]))) // len(group)

    def _paths_kept(self, isometry: Isometry) -> int:
        """Those that do not close, and loops that are opened at a move that it reverses."""
        task, group = self._task, group_of(isometry)
        if len(group) > 2:
            return 0
        reversed_moves = Quotient(task.goal(), group, [], self._watch).inner
        opened = (self._loops([isometry], [move]) for move in reversed_moves)
        is_wanted = task.symmetry is None or isometry in self._paths
        return sum(opened) + (self._kept(task, [isometry]) if is_wanted else 0)

    def _loops(self, isometries: list[Isometry], forced: Sequence[Move] = ()) -> int:
        """The task's that these isometries keep. One with both mirrors must not count twice."""
        if self._task.symmetry is None:
            return 0 if obstacle(self._loop) else self._kept(self._loop, isometries, forced)
        return sum(
            sign * self._kept(self._loop, [*isometries, *some], forced)
            for size, sign in ((1, 1), (2, -1))
            for some in combinations(self._loop_isometries, size)
        )

    def _kept(self, task: Task, isometries: list[Isometry], forced: Sequence[Move] = ()) -> int:
        tables = tables_for(task, isometries, forced, self._store, self._watch)
        return self._store.total_of(tables, self._watch)
