"""The directed tours from each square: one sweep that keeps its layers, and one back."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from .._core.counting.ends import BackStepper
from .._core.counting.steps import Steps
from .._engines.frontier.plan import Hopeless, plans_for
from .._errors import InputError
from .._model.limits import GRAPH_SQUARES
from .._model.notation import Square
from .._proofs import obstacle
from .planner import count_task
from .stores.layers import Layer
from .stores.memory import Store, Tours

if TYPE_CHECKING:
    from .._core.frontier.layout import Layout
    from .._core.watch import Watch
    from .._model.task import Task

_FEW_SQUARES = 3


def starts_of(task: Task, asked: int | None, watch: Watch) -> list[list[Any]]:
    """In the board's shape, for a task that is not closed."""
    board = task.board
    if board.area > GRAPH_SQUARES:
        raise InputError(
            f"{board.words} is past the limit of {GRAPH_SQUARES:,} squares for a count by start"
        )
    tours = Counter[Square]() if obstacle(task) else _by_start(task, asked, watch)
    rows = [[tours[row, col] for col in range(board.cols)] for row in range(board.rows)]
    layers = [rows[top : top + board.height] for top in range(0, board.rows, board.height)]
    return layers if board.geometry.layers else rows


def _by_start(task: Task, asked: int | None, watch: Watch) -> Counter[Square]:
    store = _Keeping(asked)
    if task.board.squares > _FEW_SQUARES and not task.pins():
        try:
            layouts = plans_for(task, store, watch)
        except Hopeless:
            count_task(task, Store(asked), None, watch)  # which refuses it, or lists its few tours
        else:
            return sum((store.ends_of(layout, watch) for layout in layouts), Counter())
    cases = task.from_each_start()
    return Counter({c.start: count_task(c, Store(asked), None, watch) for c in cases if c.start})


class _Keeping(Store):
    way_out = ""

    def ends_of(self, layout: Layout, watch: Watch) -> Counter[Square]:
        self._kept: list[tuple[bytes, Layer]] = []
        self._kept_bytes, ends = 0, Counter[Square]()
        self.sweep(Steps(layout), watch)
        later, idle = None, [BackStepper(self.table_bytes) for _ in range(self.threads)]
        with self.giving_up(watch):
            while self._kept:
                watch.check()
                later, tours = self._before(later, idle, watch)
                if tours:
                    ends[layout.square_at(len(self._kept))] = tours
        return ends

    def after(self, layer: Layer, step: bytes, tours: Tours, watch: Watch) -> Layer:
        self._kept.append((step, layer))
        self._kept_bytes += layer.held + len(step)
        return super().after(layer, step, tours, watch)

    def _held(self, layer: Layer) -> int:
        return self._kept_bytes

    def _drop(self, layer: Layer, part: int) -> None:
        pass

    def _before(
        self, later: Layer | None, idle: list[BackStepper], watch: Watch
    ) -> tuple[Layer, int]:
        """The ways to finish from the last layer that is kept; and the tours that end at its step.

        Those ways are dealt as the layer before it is, with which they will meet.
        """
        kept, tours = self._kept, []
        step, layer = kept.pop()
        earlier = Layer(kept[-1][1].parts if kept else 1)
        dealt_by = kept[-2][0] if kept[1:] else step

        def work(part: int) -> None:
            stepper, onward = idle.pop(), later.read(part) if later else []
            pieces, ended = stepper.take(step, layer.read(part), onward, dealt_by, earlier.parts)
            with self._lock:
                idle.append(stepper)
                earlier.add(pieces, 0, 0)
                tours.append(ended)
                layer.drop(part)

        self.for_each_part(work, layer.parts, watch)
        return earlier, sum(tours)
