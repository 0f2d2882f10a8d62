"""The longest path or loop: attempts at one, and proofs that there is no longer one."""

from __future__ import annotations

from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from .._core.engine import EXHAUSTED, FOUND, UNLIMITED
from .._core.frontier.layout import WIDEST_FRONTIER
from .._core.goal import Goal
from .._core.longest.paths import LongPaths
from .._core.longest.splicing import Splicing
from .._core.longest.sweep import LongestSweep
from .._core.patch.tour import PatchSearch
from .._errors import InputError, NoTourError
from .._model.geometry.piece import name_of, one
from .._model.limits import LARGE_SQUARES, SEARCH_SQUARES
from .._model.task import Task
from .._model.walk import Walk
from .._proofs import obstacle
from .anytime import best_by_then
from .audit import audited
from .portfolio import Portfolio
from .registry import check_size
from .solver import solve_task

if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .._model.options import Options

_COST = SEARCH_SQUARES, 60
# The set amount of work, which doubles in each further round that a timeout allows:
_ATTEMPTS_WORK = 100_000
_SPLICING_WORK, _SPLICING_PASSES = 300_000, 10
_SWEPT_STATES = 10**6
_WHOLE_TOUR_ROUNDS = 6
_CLOSE_ENOUGH = 0.995  # of the bound, from where splicing seldom gains
# So small or narrow a board is swept until that is a proof.
_EXACT_SQUARES, _EXACT_WIDTH = 40, 12
_LEAST_BEAM, _MOST_BEAM = 250, 4 * 10**6


def longest_walk(task: Task, options: Options, watch: Watch) -> Walk:
    board = task.board
    if is_settled := task.is_plain or board.area > SEARCH_SQUARES or board.squares < 3:
        with suppress(NoTourError):
            tour = solve_task(task, options, watch)
            tour.route.bound = board.squares
            return tour
    if board.area > SEARCH_SQUARES:
        raise InputError(
            f"{board.words} has no such tour, and is past the limit of {SEARCH_SQUARES:,} squares "
            "for a path that skips some"
        )
    check_size(task, _COST)
    is_backwards = task.start is None and task.end is not None
    forwards = Task(board, task.end, None, task.closed, {}) if is_backwards else task
    search = _Search(forwards, options, board.squares - is_settled)
    route = best_by_then(task, search.run, lambda: search.best, watch)
    route = audited(route.reversed() if is_backwards else route, task, may_skip=True)
    route.bound, watch.method = search.bound, "longest"
    return Walk(board, route, watch.stats())


def first_paths(task: Task, options: Options, watch: Watch) -> tuple[Goal, LongPaths]:
    """With a first path or loop, or else the reason against any. The task's end needs a start."""
    board = task.board
    if task.closed and task.start and task.end and not board.is_move(task.start, task.end):
        start, end = board.describe(task.start), board.describe(task.end)
        move = f"{one(board.leaper)}'s move"
        raise NoTourError(f"a loop ends {move} from its start, and {end} is not one from {start}")
    goal = board.core(Goal)(board.graph(), task.start, task.end, task.closed)
    paths = board.core(LongPaths)(goal, watch, options.nonzero_seed())
    if paths.best is None:
        raise NoTourError(_why_none(task))
    return goal, paths


class _Search:
    """For a task whose end has a start. Another thread may read `best` and `bound` at any time."""

    def __init__(self, task: Task, options: Options, bound: int) -> None:
        self._task, self._options, self._bound = task, options, bound
        self._paths: LongPaths | None = None
        self._found: Route | None = None
        self._parity: int | None = None

    @property
    def best(self) -> Route | None:
        routes = filter(None, (self._paths.best if self._paths else None, self._found))
        return max(routes, key=lambda route: route.length, default=None)

    @property
    def bound(self) -> int:
        most = min(self._bound, self._paths.bound if self._paths else self._bound)
        return most if self._parity is None else most - (most - self._parity) % 2

    @property
    def _is_optimal(self) -> bool:
        return self.best is not None and self.best.length == self.bound

    def run(self, watch: Watch) -> None:
        task, board, watch.method = self._task, self._task.board, "longest"
        goal, paths = first_paths(task, self._options, watch)
        self._parity, self._paths = goal.parity, paths
        if self.bound == board.squares and obstacle(task):
            self._bound -= 1
        whole, sweep = Portfolio(task, self._options), None
        for round in count() if watch.has_timeout else [0]:
            while not self._is_optimal and paths.work < _ATTEMPTS_WORK << round:
                watch.check()
                is_first = not paths.work
                paths.attempt()
                if is_first and not self._is_optimal:
                    paths.tighten()
            if self.bound == board.squares and not self._is_optimal:
                self._try_whole(whole, round, watch)
            assert self.best
            if self.best.length < _CLOSE_ENOUGH * self.bound and board.squares > _EXACT_SQUARES:
                splicing = board.core(Splicing)(goal, self._options.nonzero_seed() ^ round)
                work = (_SPLICING_WORK + _SPLICING_PASSES * board.squares) << round
                self._found = splicing.lengthened(self.best, self.bound, work, watch)
            if not self._is_optimal:
                sweep = sweep or board.core(LongestSweep)(goal, watch)
                self._sweep(sweep, (_SWEPT_STATES << round) // board.squares, watch)
            if self._is_optimal:
                return

    def _try_whole(self, whole: Portfolio, round: int, watch: Watch) -> None:
        if round or self._task.board.squares < LARGE_SQUARES:
            self._found = whole.play(1 if round else _WHOLE_TOUR_ROUNDS, watch) or self._found
            self._bound -= whole.is_exhausted
        else:  # the complete search would take far longer than all the rest
            engine = self._task.board.core(PatchSearch)(self._task.goal(), self._options)
            if (outcome := engine.advance(watch, UNLIMITED)) == FOUND:
                self._found = engine.route
            self._bound -= outcome == EXHAUSTED
        watch.method = "longest"

    def _sweep(self, sweep: LongestSweep, widest: int, watch: Watch) -> None:
        if sweep.width <= _EXACT_WIDTH or self._task.board.squares <= _EXACT_SQUARES:
            widest = _MOST_BEAM if self._task.board.geometry.is_grid else _MOST_BEAM // 10
        beam = _LEAST_BEAM
        while sweep.width <= WIDEST_FRONTIER and beam <= min(widest, _MOST_BEAM):
            assert self.best
            self._found = sweep.run(self.best.length, beam, watch) or self._found
            if sweep.is_exact:
                self._bound = self.best.length
            if self._is_optimal:
                return
            beam *= 11


def _why_none(task: Task) -> str:
    board, piece = task.board, name_of(task.board.leaper)
    start, end = (square and board.describe(square) for square in (task.start, task.end))
    if task.closed:
        through = f" through {start}" if start else " on this board"
        return f"the {piece} has no loop{through}{f' and {end}' if end else ''}"
    return f"the {piece} cannot reach {end} from {start}"
