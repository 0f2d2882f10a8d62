"""Whether a path can be finished to a tour, and if not, where it went wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .._model.notation import Square
from .._model.options import Options
from .._model.shape import Shape
from .._model.task import Symmetry, Task
from .._model.walk import Walk
from .._proofs import obstacle
from .solver import find_route

if TYPE_CHECKING:
    from .._core.watch import Watch


def finish(task: Task, prefix: Sequence[Square], watch: Watch) -> list[Square] | None:
    """A tour of the task that begins with this path, if there is one."""
    pins = task.pins()
    steps = {square: step for step, square in pins.items()}
    for step, square in enumerate(prefix, 1):
        if pins.get(step, square) != square or steps.get(square, step) != step:
            return None
    if not all(map(task.board.is_move, prefix, prefix[1:])):
        return None
    if task.symmetry:
        return _finish_symmetric(task, prefix, watch)
    for rest in _rests(task, prefix) if prefix else [task]:
        if not obstacle(rest) and (route := find_route(rest, Options("auto"), watch)):
            return [*prefix[:-1], *Walk(rest.board, route, watch.stats())]
    return None


def _finish_symmetric(way: Task, prefix: Sequence[Square], watch: Watch) -> list[Square] | None:
    """Holes would spoil the symmetry, so here the prefix's moves are forced."""
    assert way.symmetry
    begun = Symmetry(way.symmetry.name, way.symmetry.isometry, way.symmetry.pivots, prefix)
    if not (route := find_route(way.with_symmetry(begun), Options("auto"), watch)):
        return None
    tour = list(Walk(way.board, route, watch.stats()))
    return tour if tour[: len(prefix)] == list(prefix) else [tour[0], *tour[:0:-1]]


def _rests(task: Task, prefix: Sequence[Square]) -> Iterator[Task]:
    """What is left is a board with more holes, and a new start."""
    board, done = task.board, len(prefix) - 1
    mask = bytearray(board.mask or board.area)
    for row, col in prefix[:-1]:
        mask[row * board.cols + col] = 1
    rest = Shape(
        board.rows, board.cols, bytes(mask) if done or board.mask else None, None, board.leaper
    )
    clues = {step - done: square for step, square in task.clues.items() if step > done + 1}
    ends = [task.end]
    if task.closed:
        ends = [end for end in board.moves(prefix[0]) if rest.has(end)]
        ends = [end for end in ends if task.end in (None, end)]
    for end in ends:
        if rest.squares > 1 or end in (None, prefix[-1]):
            yield Task(rest, prefix[-1], end, False, clues)


class Guide:
    """Finds where a path went wrong. It remembers a tour, whose prefixes are all sound."""

    def __init__(self, task: Task, watch: Watch) -> None:
        self._task, self._watch = task, watch
        self.tour: list[Square] = []

    def first_fault(self, path: Sequence[Square]) -> int | None:
        """The length of the shortest prefix that cannot be finished, if there is one."""
        sound, lost = self._shared(path), len(path) + 1
        while lost - sound > 1:
            length = (sound + lost) // 2
            if tour := finish(self._task, path[:length], self._watch):
                self.tour = tour
                sound = self._shared(path)
            else:
                lost = length
        return lost if lost <= len(path) else None

    def _shared(self, path: Sequence[Square]) -> int:
        pairs = enumerate(zip(path, self.tour, strict=False))
        return next(
            (n for n, (one, other) in pairs if one != other), min(len(path), len(self.tour))
        )
