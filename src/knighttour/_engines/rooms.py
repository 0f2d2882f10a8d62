"""The knight's tour of a vast board with few holes, held as a model with bands that repeat."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate
from typing import TYPE_CHECKING

from .._core.construct.rooms import model_of_rooms
from .._core.engine import DECLINED, EXHAUSTED, FOUND, Engine
from .._core.stretch import Stretched
from .._model.limits import SEARCH_SQUARES
from .._proofs import obstacle
from .._proofs.knots import bottleneck
from .._proofs.miniature import BLOCK, LEAST_MARGIN, Miniature
from .._system.memory import require_memory

if TYPE_CHECKING:
    from .._core.engine import Outcome
    from .._core.watch import Watch
    from .._model.options import Options
    from .._model.task import Task

_BYTES_A_SQUARE = 130  # of the miniature, which its model has twice over and more
_LEAST_GAIN = 8  # in squares, without which `patch` is as quick
_MOST_ATTEMPTS = 8


class Rooms(Engine):
    """It has one slice. Each attempt leaves the holes more room than the last."""

    def __init__(self, task: Task, options: Options) -> None:
        self._task, self._seed = task, options.nonzero_seed()

    def advance(self, watch: Watch, work: int) -> Outcome:
        task, board = self._task, self._task.board
        is_vast = board.area > SEARCH_SQUARES
        least = _least_sides(task)
        is_narrow = least[0] > board.rows or least[1] > board.cols
        for attempt in range(2 if is_narrow else _MOST_ATTEMPTS):
            small = Miniature(task, LEAST_MARGIN << attempt, least)
            if small.area > (SEARCH_SQUARES if is_vast else board.area // _LEAST_GAIN):
                if is_vast and not attempt:
                    small.task()  # which refuses it
                break
            require_memory(
                _BYTES_A_SQUARE * small.area, f"searching {board.words}", "give it fewer holes"
            )
            down, across, seed = small.down, small.across, self._seed ^ attempt
            if model := model_of_rooms(small.task().goal(), down.seams, across.seams, watch, seed):
                self.route = Stretched(board.rows, board.cols, model, down.bands(), across.bands())
                return FOUND
            if not attempt and (obstacle(task) or (is_vast and bottleneck(task))):
                return EXHAUSTED
            watch.check()
        if is_vast:
            what = (
                "surplus of one colour that so narrow a board can pass on"
                if is_narrow
                else "room around the holes"
            )
            raise watch.gave_up(f"the limit on the {what}")
        return DECLINED


def _least_sides(task: Task) -> tuple[int, int]:
    """A surplus of one colour on one side of a wall takes two doors a square to carry through."""
    surpluses = []
    for axis in 1, 0:
        by_line = Counter[int]()
        for hole in task.board.each_hole():
            by_line[hole[axis] // BLOCK] += 1 - 2 * (sum(hole) % 2)
        surpluses.append(max(map(abs, accumulate(by_line[line] for line in sorted(by_line)))))
    return 3 * BLOCK * (surpluses[0] + 1), 3 * BLOCK * (surpluses[1] + 1)
