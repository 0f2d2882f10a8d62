"""The tours of a strip at each of many lengths, from one sweep along the longest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core.counting.steps import Steps
from .._engines.frontier.plan import Hopeless, strip_for
from .._errors import InputError
from .._model.shape import Shape
from .._model.task import Task
from .planner import count_task

if TYPE_CHECKING:
    from .._core.watch import Watch
    from .stores.memory import Store

_FEWEST_ROWS = 3  # with any tours to speak of
_WORTH_A_STRIP = 3  # lengths past the square, short of which a searched order is quicker


def series_of(
    rows: int, lengths: list[int], closed: bool, store: Store, watch: Watch
) -> dict[int, int]:
    def task_for(length: int) -> Task:
        return Task(Shape(rows, length), None, None, closed, {})

    longest, swept = max(lengths, default=0), {}
    if rows >= _FEWEST_ROWS and longest >= rows + _WORTH_A_STRIP and len(lengths) > 1:
        try:
            tours = store.sweep(Steps(strip_for(task_for(longest), store), rows), watch)
        except Hopeless as refusal:
            raise InputError(str(refusal)) from None
        swept = {length: tours[length] * (1 if closed else 2) for length in lengths}
    unswept = set(lengths) - swept.keys()
    for length in sorted(unswept, reverse=True):  # so that a refusal comes first
        swept[length] = count_task(task_for(length), store, None, watch)
    return {length: swept[length] for length in lengths}
