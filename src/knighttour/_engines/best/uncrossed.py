"""The longest path or loop that never crosses itself: a sweep of the whole board, or growth."""

from __future__ import annotations

from functools import partial
from math import prod
from typing import TYPE_CHECKING

from ..._core.best.drawing import Drawing
from ..._core.route import Listed
from ..._core.uncrossed.first import connect
from ..._core.uncrossed.growth import Growth
from ..._core.uncrossed.seating import seatings
from ..._core.uncrossed.sweep import MOST_BEAM, Sweep
from ..._errors import InputError, KnightTourError, NoTourError
from ..._model.arrays import squares
from ..._model.measures import crossings
from ..._model.task import Task
from ..._model.walk import Walk
from ..._proofs.bounds import most_uncrossed
from ..anytime import best_by_then
from ..audit import audited
from ..longest import first_paths
from .work import check_room, finish_all, seeds_from, work_allowed

if TYPE_CHECKING:
    from ..._core.route import Route
    from ..._core.watch import Watch
    from ..._model.options import Options
    from ..finishing import Prefix

# Two searches run side by side. In a state's score, these weigh its room and its open arcs.
_SWEEP_WEIGHTS = (0, 6), (12, 8)
_GROWTH_WEIGHTS = (20, 2), (20, 4)
_WORK = 4 * 10**7  # states: a quarter for each of the two in sweeping, and as much in growing
_LONGEST_LEAP = 5  # beyond which a window cannot hold two of them
_NARROW = 32  # seats; a state of more takes longer
_SLICE = 50_000
_SWEPT_SQUARES = 60_000  # beyond which a whole board would leave too narrow a beam
_FIRST_WORK = 100_000
_SEATS = 58  # for the rows of a window, which leaves a few for the path's way back
_LONG_CELL, _SHORT_CELL = (300, 20), (30, 10)  # for the first round of growth, and for the others
_GROWTH_ROUNDS = 12
_LEAST_BEAM, _GROWTH_BEAM, _BLOCK_BEAM = 120, 500, 800


def uncrossed_walk(task: Task, options: Options, watch: Watch, prefix: Prefix | None) -> Walk:
    board = task.board
    check_room(board, "uncrossed")
    if board.is_wide or board.geometry.reach > _LONGEST_LEAP:
        raise InputError(
            f"uncrossed is for a piece of up to 8 moves, and {_LONGEST_LEAP} squares each way"
        )
    if prefix and prefix.rest is None:
        raise NoTourError("no path that begins with the prefix can end as asked")
    search = _Search(task, options, prefix.route() if prefix else None)
    route = best_by_then(task, search.run, lambda: search.best, watch)
    # The move between the ends counts if there is one. Few formats can say that it does not.
    if crossings(Walk(board, route, watch.stats())) and not task.closed:
        if route.length < search.bound and not (task.end or prefix):
            route = Listed(board.rows, board.cols, squares(route, range(route.length - 1)))
        route.stays_open = True
    route.bound = search.bound
    walk = Walk(board, audited(route, task, may_skip=True), watch.stats())
    if crossings(walk):
        raise KnightTourError(
            "internal error: the path that was found crosses itself; please report it"
        )
    return walk


def _meet(sweeps: list[Sweep], watch: Watch) -> None:
    """From opposite ends. Halfway, each learns what the other has found."""
    slices = [partial(sweep.advance, _SLICE) for sweep in sweeps]
    for has_middle, sweep in zip((False, True), sweeps, strict=True):
        sweep.halve(has_middle)
    finish_all(slices, watch)
    for sweep, opposite in zip(sweeps, sweeps[::-1], strict=True):
        sweep.resume(opposite)
    finish_all(slices, watch)


class _Search:
    """Another thread may read `best` and `bound` at any time."""

    def __init__(self, task: Task, options: Options, prefix: Route | None) -> None:
        board, geometry = task.board, task.board.geometry
        self._task = task.pinned(1, prefix.square(0)) if prefix else task
        self._options, self._prefix, self._seeds = options, prefix, seeds_from(options)
        self._by_rows = board.cols << geometry.joins_rows <= board.rows << geometry.joins_cols
        self.best: Route | None = None
        self.bound = most_uncrossed(task)

    def run(self, watch: Watch) -> None:
        task, board, watch.method = self._task, self._task.board, "uncrossed"
        forwards = task if task.start else Task(board, task.end, None, task.closed, {})
        _, paths = first_paths(forwards, self._options, watch)
        self.bound = max(min(self.bound, paths.bound), 1)
        assert paths.best
        is_possible = self._begin(paths.best, watch)
        work = work_allowed(watch, _WORK) // 4
        if is_possible and not self._is_optimal:
            if board.squares <= _SWEPT_SQUARES:
                self._sweep(work, watch)
            is_possible = self.bound > 0
            if self.best:
                self._grow(work, watch)
        if not is_possible:
            raise NoTourError(f"each {'loop' if task.closed else 'path'} that fits crosses itself")
        if self.best is None:
            raise watch.gave_up("the limit on its search for a first uncrossed path")

    @property
    def _is_optimal(self) -> bool:
        return self.best is not None and self.best.length == self.bound

    def _drawing(self, route: Route | None = None) -> Drawing:
        task, board = self._task, self._task.board
        drawing = Drawing(board.rows, board.cols, board.mask, board.geometry, False)
        if not drawing.is_exact:
            raise InputError("uncrossed needs a way round the board of over twice the leap")
        if drawing.pin(task.start, task.end, task.closed, self._prefix):
            raise NoTourError("the prefix crosses itself")
        if route:
            drawing.draw(route)
        return drawing

    def _offer(self, route: Route) -> None:
        if self.best is None or route.length > self.best.length:
            self.best = route

    def _begin(self, crossed: Route, watch: Watch) -> bool:
        """False if nothing fits. A path that may cross itself shows where there is room."""
        task, prefix, drawing = self._task, self._prefix, self._drawing()
        tip = prefix.square(prefix.length - 1) if prefix else task.start or task.end
        if prefix and tip == task.end:
            crossed = prefix
        if self.bound == 1 or (task.start and tip == task.end):
            self.best = crossed
            self.bound = self.best.length
            return True
        for position in range(1 if tip else min(crossed.length, 100)):
            first = tip or crossed.square(position)
            target = (task.start and task.end) or (task.start or first if task.closed else None)
            if outcome := connect(
                drawing, first, target, _FIRST_WORK + 4 * task.board.squares, watch
            ):
                self.best = drawing.route()
                return True
        if prefix and not target:
            self.best, self.bound = prefix, prefix.length
        return not (tip and target and outcome is False)

    def _sweep(self, work: int, watch: Watch) -> None:
        """With wider and wider beams, unless the board is too wide."""
        drawing, size = self._drawing(), self._task.board.squares
        if not (both := seatings(drawing, self._by_rows)):
            return
        work = min(work * _NARROW // max(both[0].width, _NARROW), MOST_BEAM * size)
        shares = [work // 20**power for power in range(5, 0, -1) if work // 20**power > 50 * size]
        for share in *shares, work:
            most_skipped = size - 1 - (self.best.length if self.best else 0)
            sweeps = [
                Sweep(seating, most_skipped, share, weights)
                for seating, weights in zip(both, _SWEEP_WEIGHTS, strict=True)
            ]
            try:
                _meet(sweeps, watch)
            finally:
                if max(sweeps, key=lambda sweep: sweep.gain).redraw():
                    self._offer(drawing.route())
            if all(sweep.is_exact for sweep in sweeps):
                self.bound = self.best.length if self.best else 0
            if self._is_optimal or not self.bound:
                return

    def _grow(self, work: int, watch: Watch) -> None:
        """Each round goes on from the best so far, across the way of the one before."""
        board, stop = self._task.board, watch.nodes + 2 * work
        widest = _SEATS // board.geometry.reach - 1
        overlap, has_blocks = min(4, widest // 4), board.squares > _SWEPT_SQUARES
        swept = min(board.squares, prod(_LONG_CELL) * (board.area - board.squares + 2))
        for round in range(_GROWTH_ROUNDS):
            swept = board.squares if round else swept
            beam = min((stop - watch.nodes) // 4 // swept, _GROWTH_BEAM)
            if self._is_optimal or (round and beam < _LEAST_BEAM):
                return
            beams = max(beam, _LEAST_BEAM), _BLOCK_BEAM * (has_blocks and not round)
            tall, wide = _SHORT_CELL if round else _LONG_CELL
            by_rows, wide = self._by_rows != round % 2, min(wide, widest - 2 * overlap)
            drawings, slices = [], []
            for weights in _GROWTH_WEIGHTS:
                drawings.append(self._drawing(self.best))
                growth = Growth(drawings[-1], by_rows, weights, beams, next(self._seeds))
                slices.append(partial(next, growth.spread(tall, wide, overlap, not round), 0))
            try:
                finish_all(slices, watch)
            finally:
                for drawing in drawings:
                    self._offer(drawing.route())
