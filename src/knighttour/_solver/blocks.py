"""Drives the block construction of a large full rectangle."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .task import Task


class Blocks:
    """For a task that the rules allow. It is sure and quick, so no limit applies."""

    def __init__(self, task: Task, seed: int) -> None:
        self._task, self._seed = task, seed

    def run(self, watch: Watch) -> Route:
        task, rows, cols = self._task, self._task.board.rows, self._task.board.cols
        if min(rows, cols) > 5:
            from .._core.blocks.wide import wide_tour as build
        else:
            from .._core.blocks.narrow import narrow_tour as build

        start = task.start
        if start is None:
            assert task.end is not None
            backwards, _ = build(rows, cols, task.end, None, task.closed, self._seed)
            start = backwards.square(backwards.length - 1)
        route, nodes = build(rows, cols, start, task.end, task.closed, self._seed)
        watch.nodes += nodes
        return route
