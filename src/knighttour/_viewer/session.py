"""What the page can ask of the solver. Each call is bounded in time and in size."""

from __future__ import annotations

import itertools
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from .._core.watch import Watch
from .._counting.puzzles import make_puzzle
from .._engines.experiments.watching import trace_task
from .._engines.prefixes import Guide, finish
from .._engines.solver import cases, has_tour, solve_task
from .._errors import InputError, NoTourError, SearchLimitError, Stats
from .._io import write
from .._model import arrays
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
from .._model.task import Task, read_task
from .._model.walk import Walk
from .._proofs import obstacle
from .._proofs.symmetry import read_symmetry
from .replay import Replay

Request = dict[str, Any]
_Value = TypeVar("_Value")

LONGEST_SOLVE = 10.0  # seconds
DIMMING_SECONDS = 1.0
DIMMED_AT_ONCE = 4096  # squares
WINDOW_SQUARES = 1 << 19
PATH_SQUARES = 4096
EVENTS_AT_ONCE = 5000
TRACED_SQUARES = 10_000
PLAYED_SQUARES = 4096
DOWNLOAD_BYTES = 200 * 10**6
VIEWED_SQUARES = 10**15  # JavaScript counts exactly up to 2**53
SEARCHED_SQUARES = 4 * 10**6  # the server keeps several tours, so each must be modest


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


def task_of(request: Request) -> Task:
    clues = request.get("clues") or []
    if not isinstance(clues, list) or any(not isinstance(c, list) or len(c) != 3 for c in clues):
        raise InputError("clues must be a list of [step, row, col]")
    pinned = {whole_number(clue[0], "a clue's step"): clue[1:] for clue in clues}
    geometry = read_geometry(request.get("leaper") or None, request.get("wrap"), None)
    board = read_shape(*read_size(request.get("size", "")), request.get("holes"), pinned, geometry)
    task = read_task(board, request.get("start"), request.get("end"), request.get("closed", False))
    if request.get("mode", "tour") == "tour":  # a search or a game keeps to no symmetry
        task = read_symmetry(task, request.get("symmetry"))
    check_viewable(task, request.get("method", "auto"))
    return task


def options_of(request: Request, task: Task) -> Options:
    """The page keeps its seed, ties and order as the method changes; needless ones drop out."""
    method, ties = request.get("method", "auto"), request.get("ties", "edge")
    seed = None if why_no_seed(method, ties) else request.get("seed")
    order = request.get("order") if method in SEARCHES and ties != "squirrel-cull" else None
    if isinstance(seed, str) and seed.lstrip("-").isdecimal() and len(seed) < 100:
        seed = int(seed)
    return read_options(task, method, ties if method in RANKED else "edge", seed, order)


def _watch_of(request: Request, progress: object = None) -> Watch:
    timeout = min(LONGEST_SOLVE, read_timeout(request.get("timeout") or LONGEST_SOLVE))
    return new_watch(request.get("maxNodes"), timeout, progress)


def check_viewable(task: Task, method: object) -> None:
    if task.board.geometry.layers:
        raise InputError("the viewer is not for a box; solve with -o tour.svg to see its tour")
    lazy = task.is_plain and method in ("auto", "blocks")
    limit = VIEWED_SQUARES if lazy else SEARCHED_SQUARES
    if task.board.area > limit:
        kind = "" if lazy else " with holes, a wrap, a symmetry, another leaper or a named search"
        raise InputError(f"the viewer has a limit of {limit:,} squares for a board{kind}")


def _bounded(request: Request, name: str, most: int, least: int = 0) -> int:
    number = whole_number(request.get(name), name, least)
    if number > most:
        raise InputError(f"{name} must be at most {most:,}")
    return number


def _window(request: Request, board: Shape, most: int) -> tuple[range, range]:
    top, left = _bounded(request, "top", board.rows), _bounded(request, "left", board.cols)
    skip = _bounded(request, "skip", 2 * max(board.rows, board.cols), 1)
    rows = range(top, _bounded(request, "bottom", board.rows), skip)
    cols = range(left, _bounded(request, "right", board.cols), skip)
    if len(rows) * len(cols) > most:
        raise InputError(f"a window has a limit of {most:,} squares")
    return rows, cols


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
        watch = _watch_of(request, self._supersede(request))
        if request.get("after") is None:
            tour = solve_task(task, options, watch)
        else:
            tour = _next_tour(
                task, task.board.read(request["after"], "the last start"), options, watch
            )
        return {
            "id": self._tours.put(tour),
            "length": len(tour),
            "start": tour.start,
            "end": tour.end,
            "closed": tour.closed,
            "stats": tour.stats._asdict(),
        }

    def measure(self, request: Request) -> Request:
        """Read a size as the command line would."""
        board = task_of({"size": request.get("size")}).board
        return {"rows": board.rows, "cols": board.cols}

    def starts(self, request: Request) -> Request:
        """The squares of a window on which it is proved, in the time, that no tour starts."""
        task = task_of({**request, "start": None, "method": "auto"})
        if task.start is not None:  # a clue fixes it, and dimming all else would hide the puzzle
            return {"blocked": []}
        board, deadline = task.board, time.monotonic() + DIMMING_SECONDS
        squares = filter(board.has, itertools.product(*_window(request, board, DIMMED_AT_ONCE)))
        in_time = itertools.takewhile(lambda _: time.monotonic() < deadline, squares)
        return {"blocked": [square for square in in_time if _cannot_start(task, square)]}

    def window(self, request: Request) -> bytes:
        tour = self._tours.get(request.get("id"))
        steps = arrays.steps(tour.route, *_window(request, tour.board, WINDOW_SQUARES))
        return steps.astype("<f8").tobytes()

    def path(self, request: Request) -> bytes:
        tour = self._tours.get(request.get("id"))
        first = _bounded(request, "first", len(tour))
        most = SEARCHED_SQUARES if tour.board.geometry.wrap else PATH_SQUARES
        positions = range(len(tour))[first : first + _bounded(request, "count", most)]
        return arrays.squares(tour.route, positions).astype("<i4").tobytes()

    def download(self, request: Request) -> bytes:
        tour, format = self._tours.get(request.get("id")), request.get("format", "")
        pieces = write.write(tour, format)
        if write.expected_size(tour, format) > DOWNLOAD_BYTES:
            raise InputError("that file is too large to download; use the command line's -o")
        return b"".join(pieces)

    def search(self, request: Request) -> Request:
        self._supersede(request)
        task = task_of({**request, "mode": "search"})
        options = options_of(request, task)
        check_choice(options.method, SEARCHES, "search to watch")
        if task.board.area > TRACED_SQUARES:
            raise InputError(f"a search can be watched on up to {TRACED_SQUARES:,} squares")
        if reason := obstacle(task):
            raise NoTourError(reason)
        if next(cases(task, options.method, Watch()), None) is None:
            raise NoTourError("the rules leave no square to start from")
        return {"id": self._traces.put(Replay(trace_task(task, options, Watch())))}

    def advise(self, request: Request) -> Request:
        task, path = task_of({**request, "mode": "play", "method": "auto"}), request.get("played")
        if task.board.area > PLAYED_SQUARES or not isinstance(path, list):
            raise InputError(f"advice needs a path, on a board of up to {PLAYED_SQUARES:,} squares")
        watch = new_watch(None, LONGEST_SOLVE, self._supersede(request))
        squares = _played(task, path)
        if tour := finish(task, squares, watch):
            return {"tour": tour}
        is_solvable = squares and has_tour(task, watch)
        return {"lostAt": Guide(task, watch).first_fault(squares) if is_solvable else 0}

    def puzzle(self, request: Request) -> Request:
        keys = "size", "holes", "closed", "leaper", "wrap"
        task = task_of({key: request.get(key) for key in keys})
        watch = new_watch(None, LONGEST_SOLVE, self._supersede(request))
        board = make_puzzle(task, request.get("difficulty", ""), secrets.randbits(64), watch).board
        return {"clues": [[step, *square] for step, square in board.clues.items()]}

    def events(self, request: Request) -> Request:
        replay = self._traces.get(request.get("id"))
        return replay.following(_bounded(request, "count", EVENTS_AT_ONCE, 1))


def _played(task: Task, path: list[object]) -> list[Square]:
    squares = [task.board.read_visited(square, "a square of the path") for square in path]
    if len(set(squares)) < len(squares):
        raise InputError("the path visits a square twice")
    for step, square in enumerate(squares, 1):
        if task.board.clues.get(step, square) != square:
            raise InputError(f"step {step} of the path is not on its clue")
    return squares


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


def _next_tour(task: Task, after: Square, options: Options, watch: Watch) -> Walk:
    """The tour from the next square, row by row and round again, that has one."""
    board = task.board
    if 1 in board.clues:
        raise InputError("clue 1 fixes the start, so there is no next start")
    for square in _squares_after(board, after):
        if watch.seconds > LONGEST_SOLVE:
            raise InputError("found no other start in time; click a square to choose one")
        if not _cannot_start(task, square):
            return solve_task(task.pinned(1, square), options, watch)
    raise NoTourError("no square can start a tour with these settings")


def _squares_after(board: Shape, square: Square) -> Iterator[Square]:
    area, place = board.area, square[0] * board.cols + square[1]
    return filter(board.has, (divmod((place + n) % area, board.cols) for n in range(1, area + 1)))
