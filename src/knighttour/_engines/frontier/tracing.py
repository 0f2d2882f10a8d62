"""A tour from the set of its moves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable

from ..._model.notation import Square
from ..._model.task import Task

Move = tuple[Square, Square]
Below = Callable[[int], int]  # picks a number from 0 to one less than this


def path_along(moves: Iterable[Move], task: Task, below: Below) -> list[Square]:
    """Where the task leaves the start or the direction open, chance picks it."""
    near = defaultdict(list)
    for one, other in moves:
        near[one].append(other)
        near[other].append(one)
    tips = sorted(square for square, others in near.items() if len(others) == 1)
    first = task.start or task.end or (tips[below(2)] if tips else min(near))
    onward = [square for square in near[first] if square != task.end]
    path = [first, onward[below(len(onward))]]
    while len(path) < task.board.squares:
        path += [square for square in near[path[-1]] if square != path[-2]]
    return path[::-1] if task.end and not task.start else path
