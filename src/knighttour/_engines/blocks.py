"""The knight's construction for a large full rectangle, which needs no graph of it.

Small blocks are solved and joined, as in the constructions of Cull and De Curtins and of Parberry.
Here the joints are searched for, so that any start and end will do.
"""

from __future__ import annotations

from .._core.engine import FOUND, Engine
from .._errors import SearchLimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.engine import Outcome
    from .._core.route import Route
    from .._core.watch import Watch
    from .._model.notation import Square
    from .._model.options import Options
    from .._model.task import Task


class Blocks(Engine):
    """For a task that the rules allow. It is sure and quick, so no limit applies."""

    def __init__(self, task: Task, options: Options) -> None:
        self._task, self._seed = task, options.nonzero_seed()

    def advance(self, watch: Watch, work: int) -> Outcome:
        task, rows, cols = self._task, self._task.board.rows, self._task.board.cols
        if min(rows, cols) > 5:
            from .._core.construct.wide import wide_tour as build
        else:
            from .._core.construct.narrow import narrow_tour as build

        def built(start: Square, end: Square | None) -> tuple[Route, int]:
            route, nodes = build(rows, cols, start, end, task.closed, self._seed)
            if route is None:
                raise SearchLimitError(
                    f"gave up: no joints fit the blocks of {task.board.size} from {task.start} to "
                    f"{task.end}, which should never happen; please report it, with the arguments",
                    watch.stats(),
                )
            return route, nodes

        start = task.start
        if start is None:
            assert task.end is not None
            backwards, _ = built(task.end, None)
            start = backwards.square(backwards.length - 1)
        self.route, nodes = built(start, task.end)
        watch.nodes += nodes
        return FOUND
