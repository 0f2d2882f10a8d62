"""Whether a path can be finished to a tour, and if not, where it went wrong."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import count, takewhile
from typing import TYPE_CHECKING

from .._model.notation import Square
from .._model.options import Options
from .._model.task import Symmetry, Task
from .._model.walk import Walk
from .._proofs import obstacle
from .solver import find_route

if TYPE_CHECKING:
    from .._core.watch import Watch

Entries = Sequence[tuple[int, Square]]  # steps and their squares, in the order of play


def finish(task: Task, prefix: Sequence[Square], watch: Watch) -> list[Square] | None:
    """A tour of the task that begins with this path, if there is one."""
    board = task.board
    if not all(map(board.is_move, prefix, prefix[1:])):
        return None
    rest = rest_of(task, [row * board.cols + col for row, col in prefix]) if prefix else task
    if rest is None:
        return None
    if task.symmetry:
        return _finish_symmetric(task, prefix, watch)
    if obstacle(rest) or not (route := find_route(rest, Options("auto"), watch)):
        return None
    return [*prefix[:-1], *Walk(rest.board, route, watch.stats())][: board.squares]


def _finish_symmetric(way: Task, prefix: Sequence[Square], watch: Watch) -> list[Square] | None:
    """Holes would spoil the symmetry, so here the prefix's moves are forced."""
    assert way.symmetry
    begun = Symmetry(way.symmetry.name, way.symmetry.isometry, way.symmetry.pivots, prefix)
    if not (route := find_route(way.with_symmetry(begun), Options("auto"), watch)):
        return None
    tour = list(Walk(way.board, route, watch.stats()))
    return tour if tour[: len(prefix)] == list(prefix) else [tour[0], *tour[:0:-1]]


def rest_of(task: Task, places: Sequence[int]) -> Task | None:
    """What is left after a path, whose squares are numbered row by row; None if it breaks a pin.

    That is a board with more holes, and a new start. A loop goes on to its first square again.
    """
    board, done, end = task.board, len(places) - 1, task.end
    first, last = divmod(places[0], board.cols), divmod(places[done], board.cols)
    if task.start not in (None, first):
        return None
    if not done:
        return None if first in task.clues.values() else task.pinned(1, first)
    if (
        task.closed
        and end
        and not (board.is_move(end, first) and (end != last or done > 1 or board.squares == 2))
    ):
        return None
    returns = task.closed and not end
    gone = places[returns:done]
    rest = board.without(gone) if gone else board.with_clues(None)
    clues = {}
    for step, square in task.clues.items():
        if step > done + 1:
            clues[step - done] = square
        elif square != divmod(places[step - 1], board.cols):
            return None
    if not all(
        rest.has(square) and square != first for square in filter(None, (end, *clues.values()))
    ):
        return None
    # After one move, it must not come straight back.
    return Task(rest, last, first if returns else end, returns and done == 1, clues)


def completed(task: Task, entries: Entries, watch: Watch) -> list[Square] | None:
    """A tour of the task that has all these steps, if there is one."""
    pins = task.pins()
    if any(pins.setdefault(step, square) != square for step, square in entries):
        return None
    if len(set(pins.values())) < len(pins):
        return None
    # A prefix becomes holes, which are far quicker to solve round than clues.
    prefix = [pins[step] for step in takewhile(pins.__contains__, count(1))]
    for step, square in entries:
        task = task.pinned(step, square) if step > len(prefix) else task
    return finish(task, prefix, watch)


def lost_at(task: Task, entries: Entries, watch: Watch) -> int:
    """Of entries that cannot be completed, how many it took; 0 if the task has no tour."""
    return bisect_left(
        range(len(entries)), True, key=lambda length: not completed(task, entries[:length], watch)
    )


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
