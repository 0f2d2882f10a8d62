"""What the page can ask of the solver. Each call is bounded in time and in size."""

from __future__ import annotations

import itertools
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

import numpy as np

from .._core.watch import Watch
from .._counting.puzzles import make_puzzle
from .._engines.aims import aimed_walk
from .._engines.experiments.watching import trace_task
from .._engines.prefixes import completed, lost_at
from .._engines.solver import cases, solve_task
from .._errors import InputError, NoTourError, SearchLimitError, Stats
from .._io import write
from .._io.checks import check_squares
from .._io.numbers import as_numbers
from .._model import arrays, measures
from .._model.notation import Square, check_choice
from .._model.options import SEARCHES, Options, new_watch
from .._model.shape import Shape
from .._model.task import Task
from .._model.walk import Walk
from .._proofs import obstacle
from .replay import Replay
from .requests import (
    LONGEST_SOLVE,
    SEARCHED_SQUARES,
    Request,
    aim_of,
    bounded,
    entries_of,
    masked_holes,
    options_of,
    task_of,
    watch_of,
    window_of,
)

_Value = TypeVar("_Value")

DIMMING_SECONDS = 1.0
DIMMED_AT_ONCE = 4096  # squares
WINDOW_SQUARES = 1 << 19
PATH_SQUARES = 4096
EVENTS_AT_ONCE = 5000
DOWNLOAD_BYTES = 200 * 10**6
SKIPPED = -1  # in a window, where a hole is 0


class Superseded(Exception):
    """The page has asked for something else since."""


class Forgotten(InputError):
    """The page must ask for it afresh."""


class _Shelf(Generic[_Value]):
    """The few things last made for pages, each under a name that nobody can guess."""

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, threading.Lock()
        self._items: OrderedDict[str, _Value] = OrderedDict()

    def put(self, item: _Value, name: str = "") -> str:
        name = name or secrets.token_hex(8)
        with self._lock:
            self._items.pop(name, None)
            self._items[name] = item
            if len(self._items) > self._room:
                self._items.popitem(last=False)
        return name

    def get(self, name: object) -> _Value:
        with self._lock:
            if not isinstance(name, str) or name not in self._items:
                raise Forgotten("the server no longer holds this; solve again")
            self._items.move_to_end(name)
            return self._items[name]


class Session:
    def __init__(self) -> None:
        self._tours: _Shelf[Walk] = _Shelf(8)
        self._traces: _Shelf[Replay] = _Shelf(16)
        self._latest: _Shelf[object] = _Shelf(64)  # by page, its last request to search

    def _supersede(self, request: Request) -> Any:
        """A progress callback that stops a search once its page has moved on."""
        page, ticket = f"page {request.get('page')}"[:80], object()
        self._latest.put(ticket, page)

        def check(_: Stats) -> None:
            if self._latest.get(page) is not ticket:
                raise Superseded

        return check

    def leave(self, request: Request) -> Request:
        self._supersede(request)
        return {}

    def solve(self, request: Request) -> Request:
        task = task_of(request)
        options = options_of(request, task)
        watch = watch_of(request, self._supersede(request))
        if request.get("after") is not None:
            task = task.pinned(1, _next_start(task, request, watch))
        tour = aimed_walk(task, options, watch, aim_of(request), None)
        return {
            "id": self._tours.put(tour),
            "length": len(tour),
            "start": tour.start,
            "end": tour.end,
            "closed": tour.closed,
            "stats": tour.stats._asdict(),
            "skipped": task.board.squares - len(tour),
            **(
                {"reached": measures.reached(tour), "bound": tour.route.bound}
                if aim_of(request)
                else {}
            ),
        }

    def next(self, request: Request) -> Request:
        task = task_of({**request, "method": "auto"})
        return {"start": _next_start(task, request, Watch())}

    def measure(self, request: Request) -> Request:
        """Read a size as the command line would. Only other programs ask this."""
        board = task_of({"size": request.get("size")}).board
        return {"rows": board.rows, "cols": board.cols}

    def starts(self, request: Request) -> Request:
        """The squares of a window on which it is proved, in the time, that no tour starts."""
        task = task_of({**request, "start": None, "method": "auto"})
        if task.start is not None:  # a clue fixes it, and dimming all else would hide the puzzle
            return {"blocked": []}
        board, deadline = task.board, time.monotonic() + DIMMING_SECONDS
        squares = filter(board.has, itertools.product(*window_of(request, board, DIMMED_AT_ONCE)))
        in_time = itertools.takewhile(lambda _: time.monotonic() < deadline, squares)
        return {"blocked": [square for square in in_time if _cannot_start(task, square)]}

    def window(self, request: Request) -> bytes:
        tour = self._tours.get(request.get("id"))
        rows, cols = window_of(request, tour.board, WINDOW_SQUARES)
        steps = arrays.steps(tour.route, rows, cols).astype("<f8")
        if tour.skips:
            steps[(steps == 0) & ~tour.board.hole_array()[np.ix_(rows, cols)]] = SKIPPED
        return steps.tobytes()

    def path(self, request: Request) -> bytes:
        tour = self._tours.get(request.get("id"))
        first = bounded(request, "first", len(tour))
        most = SEARCHED_SQUARES if tour.board.geometry.wrap else PATH_SQUARES
        positions = range(len(tour))[first : first + bounded(request, "count", most)]
        return arrays.squares(tour.route, positions).astype("<i4").tobytes()

    def download(self, request: Request) -> bytes:
        """A tour that was solved, or the `path` of a game."""
        if "path" in request:
            board = task_of({**request, "mode": "play"}).board
            tour = check_squares(as_numbers(request["path"], board), board)
        else:
            tour = self._tours.get(request.get("id"))
        format = request.get("format", "")
        pieces = write.write(tour, format)
        if write.expected_size(tour, format) > DOWNLOAD_BYTES:
            raise InputError("that file is too large to download; use the command line's -o")
        return b"".join(pieces)

    def search(self, request: Request) -> Request:
        self._supersede(request)
        task = task_of({**request, "mode": "search"})
        options = options_of(request, task)
        check_choice(options.method, SEARCHES, "search to watch")
        if reason := obstacle(task):
            raise NoTourError(reason)
        if next(cases(task, options.method, Watch()), None) is None:
            raise NoTourError("the rules leave no square to start from")
        return {"id": self._traces.put(Replay(trace_task(task, options, Watch())))}

    def advise(self, request: Request) -> Request:
        task = task_of({**request, "mode": "play", "method": "auto"})
        watch = new_watch(None, LONGEST_SOLVE, self._supersede(request))
        entries = entries_of(request, task)
        if tour := completed(task, entries, watch):
            return {"tour": tour}
        return {"lostAt": lost_at(task, entries, watch)}

    def mask(self, request: Request) -> Request:
        return {"holes": masked_holes(request)}

    def puzzle(self, request: Request) -> Request:
        keys = "size", "holes", "closed", "leaper", "wrap"
        task = task_of({key: request.get(key) for key in keys})
        watch = new_watch(None, LONGEST_SOLVE, self._supersede(request))
        board = make_puzzle(task, request.get("difficulty", ""), secrets.randbits(64), watch).board
        return {"clues": [[step, *square] for step, square in board.clues.items()]}

    def events(self, request: Request) -> Request:
        replay = self._traces.get(request.get("id"))
        return replay.following(bounded(request, "count", EVENTS_AT_ONCE, 1))


def _cannot_start(task: Task, square: Square) -> bool:
    case, board = task.pinned(1, square), task.board
    if board.area > DIMMED_AT_ONCE // 4:
        return obstacle(case) is not None
    try:
        solve_task(case, Options("auto"), Watch(timeout=0.02))
    except SearchLimitError:
        return False
    except NoTourError:
        return True
    return False


def _next_start(task: Task, request: Request, watch: Watch) -> Square:
    """The next square, row by row and round again, that is not known to have no tour."""
    board, may_skip = task.board, aim_of(request) in ("longest", "uncrossed")
    after = board.read(request.get("after"), "the last start")
    if 1 in board.clues:
        raise InputError("clue 1 fixes the start, so there is no next start")
    for square in _squares_after(board, after):
        if watch.seconds > LONGEST_SOLVE:
            raise InputError("found no other start in time; click a square to choose one")
        if square != task.end if may_skip else not _cannot_start(task, square):
            return square
    raise NoTourError("no square can start a tour with these settings")


def _squares_after(board: Shape, square: Square) -> Iterator[Square]:
    area, place = board.area, square[0] * board.cols + square[1]
    return filter(board.has, (divmod((place + n) % area, board.cols) for n in range(1, area + 1)))
