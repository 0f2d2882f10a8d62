"""For a visitor's own path: can it be finished, and if not, where was it lost?"""

from __future__ import annotations

from bisect import bisect_left

from .._core.watch import Watch
from .._engines.solver import solve_task
from .._errors import InputError, NoTourError
from .._model.notation import Square
from .._model.options import Options
from .._model.shape import read_shape
from .._model.task import Task, read_task
from .._model.walk import Walk


def finished(task: Task, path: list[Square], watch: Watch) -> Walk | None:
    """A tour that begins with the path. None is a proof that there is none."""
    board, clues = task.board, dict(task.board.clues)
    for step, square in enumerate(path, 1):
        if clues.setdefault(step, square) != square:
            raise InputError(f"step {step} of the path is not on its clue")
    pinned = read_shape(board.rows, board.cols, list(board.each_hole()), clues, board.leaper)
    try:
        case = read_task(pinned, task.start, task.end, task.closed)
        return solve_task(case, Options("auto"), watch)
    except NoTourError:
        return None


def losing_step(task: Task, lost: list[Square], watch: Watch) -> int:
    """The first step after which no tour was left; 0 if there never was one."""
    return bisect_left(range(len(lost)), True, key=lambda n: not finished(task, lost[:n], watch))
