"""Whether a game can still be won, and if not, which entry lost it."""

from __future__ import annotations

from bisect import bisect_left
from itertools import count, takewhile

from .._core.watch import Watch
from .._engines.prefixes import finish
from .._errors import InputError
from .._model.notation import Square
from .._model.task import Task
from .requests import PLAYED_SQUARES, Request, steps_in

Entries = list[tuple[int, Square]]  # steps and their squares, in the order of play


def entries_of(request: Request, task: Task) -> Entries:
    """`played` is a path from step 1, and `entered` has steps in any order."""
    board, path = task.board, request.get("played", [] if "entered" in request else None)
    if board.area > PLAYED_SQUARES or not isinstance(path, list):
        raise InputError(f"advice needs a path, on a board of up to {PLAYED_SQUARES:,} squares")
    given = [*enumerate(path, 1), *steps_in(request, "entered")]
    entries = [(step, board.read_visited(square, "a square of the path")) for step, square in given]
    if len({square for _, square in entries}) < len(entries):
        raise InputError("the path visits a square twice")
    for step, square in entries:
        if not 0 < step <= board.squares:
            raise InputError(f"the board has no step {step}")
        if board.clues.get(step, square) != square:
            raise InputError(f"step {step} of the path is not on its clue")
    return entries


def advice(task: Task, entries: Entries, watch: Watch) -> Request:
    """A tour that has them all; or how many it took to lose, which is 0 if there never was one."""
    if tour := _completed(task, entries, watch):
        return {"tour": tour}

    def is_lost(length: int) -> bool:
        return not _completed(task, entries[:length], watch)

    return {"lostAt": bisect_left(range(len(entries)), True, key=is_lost)}


def _completed(task: Task, entries: Entries, watch: Watch) -> list[Square] | None:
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
