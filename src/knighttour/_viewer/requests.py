"""Reads what the page asks for, within the viewer's limits."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core.watch import Watch
from .._engines.prefixes import Entries
from .._errors import InputError, SearchLimitError, Stats
from .._io.read.board.mask import read_floor
from .._model.geometry import CHESS
from .._model.notation import Square, check_choice, read_geometry, read_size, whole_number
from .._model.options import (
    RANKED,
    SEARCHES,
    Options,
    new_watch,
    read_options,
    read_timeout,
    why_no_seed,
)
from .._model.shape import Shape, read_shape
from .._model.task import Task, read_flag, read_task
from .._proofs.symmetry import read_symmetry

Request = dict[str, Any]

# Each with its name on the page.
AIMS = {
    "crossings": "fewest crossings",
    "turns": "fewest turns",
    "longest": "longest path",
    "uncrossed": "uncrossed path",
}
LONGEST_SOLVE = 10.0  # seconds
VIEWED_SQUARES = 10**15  # JavaScript counts exactly up to 2**53
SEARCHED_SQUARES = 4 * 10**6  # the server keeps several tours, so each must be modest
TRACED_SQUARES = 10_000
PLAYED_SQUARES = 4096
MASKED_SQUARES = 250_000  # whose holes fit in a request


def task_of(request: Request) -> Task:
    size, mode = read_size(request.get("size", "")), request.get("mode", "tour")
    geometry = read_geometry(request.get("leaper") or None, request.get("wrap"), None)
    pinned = dict(steps_in(request, "clues"))
    # The viewer's limits are the tighter, so they come before the solver's.
    is_plain = geometry == CHESS and not any(map(request.get, ("holes", "aim", "symmetry")))
    _check_area(size[0] * size[1], mode, is_plain)
    board = read_shape(*size, request.get("holes"), pinned, geometry)
    task = read_task(board, request.get("start"), request.get("end"), request.get("closed", False))
    if mode == "tour":  # a search or a game keeps to no symmetry
        task = read_symmetry(task, request.get("symmetry"))
    check_viewable(task, request.get("method", "auto"), aim_of(request))
    return task


def steps_in(request: Request, name: str) -> list[tuple[int, Any]]:
    steps = request.get(name) or []
    if not isinstance(steps, list) or any(not isinstance(n, list) or len(n) != 3 for n in steps):
        raise InputError(f"{name} must be a list of [step, row, col]")
    return [(whole_number(step, "a step"), square) for step, *square in steps]


def aim_of(request: Request) -> str | None:
    if (aim := request.get("aim")) is not None:
        check_choice(aim, AIMS, "aim")
    return aim


def check_viewable(task: Task, method: object, aim: str | None) -> None:
    if task.board.geometry.layers:
        raise InputError("the viewer is not for a box; solve with -o tour.svg to see its tour")
    _check_area(task.board.area, "tour", task.is_plain and method in ("auto", "blocks") and not aim)


def _check_area(area: int, mode: object, is_lazy: bool) -> None:
    if mode in ("search", "race") and area > TRACED_SQUARES:
        raise InputError(f"a search can be watched on up to {TRACED_SQUARES:,} squares")
    if area > (limit := VIEWED_SQUARES if is_lazy else SEARCHED_SQUARES):
        kind = " with holes, a wrap, a symmetry, an aim, another leaper or a named search"
        raise InputError(
            f"the viewer has a limit of {limit:,} squares for a board{'' if is_lazy else kind}"
        )


def options_of(request: Request, task: Task) -> Options:
    """The page keeps its seed, ties and order as the method changes; needless ones drop out."""
    method, ties = request.get("method", "auto"), request.get("ties", "edge")
    seed = None if why_no_seed(method, ties) else request.get("seed")
    order = request.get("order") if method in SEARCHES and ties != "squirrel-cull" else None
    if isinstance(seed, str) and seed.lstrip("-").isdecimal() and len(seed) < 100:
        seed = int(seed)
    return read_options(task, method, ties if method in RANKED else "edge", seed, order)


def watch_of(request: Request, check: Callable[[Stats], None]) -> Watch:
    """An aim would spend all of a timeout, so it is only cut short if its usual work is slow."""

    def in_time(stats: Stats) -> None:
        check(stats)
        if stats.seconds > LONGEST_SOLVE:
            raise SearchLimitError(f"gave up at the viewer's limit of {LONGEST_SOLVE:g} s", stats)

    if aim_of(request) and not request.get("timeout"):
        return new_watch(request.get("maxNodes"), None, in_time)
    timeout = min(LONGEST_SOLVE, read_timeout(request.get("timeout") or LONGEST_SOLVE))
    return new_watch(request.get("maxNodes"), timeout, check)


def bounded(request: Request, name: str, most: int, least: int = 0) -> int:
    number = whole_number(request.get(name), name, least)
    if number > most:
        raise InputError(f"{name} must be at most {most:,}")
    return number


def window_of(request: Request, board: Shape, most: int) -> tuple[range, range]:
    top, left = bounded(request, "top", board.rows), bounded(request, "left", board.cols)
    skip = bounded(request, "skip", 2 * max(board.rows, board.cols), 1)
    rows = range(top, bounded(request, "bottom", board.rows), skip)
    cols = range(left, bounded(request, "right", board.cols), skip)
    if len(rows) * len(cols) > most:
        raise InputError(f"a window has a limit of {most:,} squares")
    return rows, cols


def masked_holes(request: Request) -> list[Square]:
    rows, cols = read_size(request.get("size", ""))
    if rows * cols > MASKED_SQUARES:
        raise InputError(f"the viewer has a limit of {MASKED_SQUARES:,} squares for a mask")
    try:
        file = io.BytesIO(base64.b64decode(request.get("picture", ""), validate=True))
    except (ValueError, TypeError):
        raise InputError("the picture must be given in base64") from None
    floor = read_floor(file, (rows, cols), read_flag(request.get("invert", False), "invert"))
    return [(row, col) for row, col in np.argwhere(~floor).tolist()]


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
