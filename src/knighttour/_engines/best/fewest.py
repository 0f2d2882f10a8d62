"""The tour with the fewest crossings or turns: a good first one, local search, and a proof."""

from __future__ import annotations

from functools import cache, partial
from math import hypot, isqrt
from typing import TYPE_CHECKING

from ..._core.best.branching import Branching
from ..._core.best.drawing import Drawing
from ..._core.best.frame import framed
from ..._core.best.rims import rims
from ..._core.best.windows import Windows
from ..._core.engine import FOUND, UNLIMITED
from ..._core.patch.tour import PatchSearch
from ..._model.geometry import CHESS, Geometry
from ..._model.measures import FEWEST
from ..._model.task import Task
from ..._model.walk import Walk
from ..._proofs.bounds import LEAST
from ..anytime import best_by_then
from ..audit import audited
from ..solver import solve_task
from .annealer import Annealer, heats_for
from .work import check_room, seeds_from, work_allowed

if TYPE_CHECKING:
    from ..._core.best.phases import Phases
    from ..._core.best.rims import Rim
    from ..._core.route import Route
    from ..._core.watch import Watch
    from ..._model.geometry import Offset
    from ..._model.notation import Square
    from ..._model.options import Options
    from ..._model.shape import Shape
    from ..finishing import Prefix

_WHOLE_SQUARES = 1500  # up to here a board is one window
_WINDOW = 240  # squares; a frame's corner fits
# The set amount of work:
_STEPS, _MOST_STEPS = 15_000, 16 * 10**7  # the first times the squares to the power of 1.5
_CORNER_STEPS = 6 * 10**6
_PROOF_WORK = 4 * 10**6


def fewest_walk(
    task: Task, options: Options, watch: Watch, prefix: Prefix | None, measure: str
) -> Walk:
    board, name = task.board, "fewest with holes, these ends, a prefix, 3 rows or another geometry"
    if prefix or not task.is_plain:
        check_room(board, name)
    first = prefix.finished(options, watch, False) if prefix else solve_task(task, options, watch)
    search = _Search(
        task.pinned(1, first.start) if prefix else task, options, prefix, measure, first
    )
    frame = None if prefix or not task.is_plain else search.frame()
    if frame is None:
        check_room(board, name)
    watch.method = "fewest"
    route = best_by_then(task, partial(search.run, frame), lambda: search.best.route, watch)
    route.fewest, route.bound = measure, search.bound
    return Walk(board, audited(route, task), watch.stats())


class _Search:
    """Another thread may read `best` and `bound` at any time."""

    def __init__(
        self, task: Task, options: Options, prefix: Prefix | None, measure: str, first: Walk
    ) -> None:
        board, start, end = task.board, task.start, task.end
        is_loop = task.closed or bool(start and end and board.is_move(start, end))
        self._task, self._options, self._prefix = (
            Task(board, start, end, is_loop, {}),
            options,
            prefix,
        )
        self._measure, self._seeds = measure, seeds_from(options)
        self._heats = heats_for(measure, board.geometry)
        self.best, self._least, self.bound = first, UNLIMITED, LEAST[measure](self._task)

    def frame(self) -> Phases | None:
        """A loop can be numbered from any square, so it serves for one end anywhere."""
        start, end, closed = self._task.start, self._task.end, self._task.closed
        if start and end:
            return self._framed(start, end, closed)
        return (None if closed else self._framed(start, end)) or self._framed(closed=True)

    def _framed(
        self, start: Square | None = None, end: Square | None = None, closed: bool = False
    ) -> Phases | None:
        size, rims = (self._task.board.rows, self._task.board.cols), lambda: _rims(self._measure)
        return framed(
            *size, start, end, closed, CHESS, rims, self._measure == "turns", next(self._seeds)
        )

    def run(self, frame: Phases | None, watch: Watch) -> None:
        if frame:
            self._mend_corners(frame, watch)
        if not frame or self._task.board.squares <= _WHOLE_SQUARES:
            self._improve(watch)

    def _mend_corners(self, frame: Phases, watch: Watch) -> None:
        task, annealer = self._task, Annealer(frame.drawing, _WINDOW, self._heats, self._seeds)
        try:
            steps = work_allowed(watch, _CORNER_STEPS)
            annealer.run(steps // 4 if task.board.squares <= _WHOLE_SQUARES else steps, watch)
        finally:
            route = frame.route()
            if task.end and not task.start:
                route = route.starting_at(route.step(*task.end) % route.length)
            elif task.start or task.closed:
                route = route.starting_at(route.step(*task.start or (0, 0)) - 1)
            self._offer(route)

    def _improve(self, watch: Watch) -> None:
        task, board, prefix = self._task, self._task.board, self._prefix
        if self._offer(self.best.route) or board.squares < 3:
            self.bound = self._least
            return
        drawing = Drawing(
            board.rows, board.cols, board.mask, board.geometry, self._measure == "turns"
        )
        is_whole = board.squares <= _WHOLE_SQUARES
        self._patch_lines(drawing, watch)
        drawing.pin(task.start, task.end, task.closed, prefix.route() if prefix else None)
        drawing.draw(self.best.route)
        annealer = Annealer(
            drawing, board.squares if is_whole else _WINDOW, self._heats, self._seeds
        )
        steps = min(_STEPS * board.squares * isqrt(board.squares), _MOST_STEPS)
        if self._measure == "crossings":  # a step takes longer, the more moves cross one
            steps //= 1 + board.geometry.reach**2 // 16
        steps = work_allowed(watch, steps)
        for share in steps // 50, steps - steps // 50:
            before = self._least
            annealer.run(share, watch, lambda: self._offer(drawing.route()))
            if is_whole and drawing.is_exact and (share < steps // 2 or self._least < before):
                self._prove(drawing, watch)
            if self._least == self.bound:
                return

    def _offer(self, route: Route) -> bool:
        """Say whether the best is optimal."""
        walk = Walk(self._task.board, route, self.best.stats)
        if (value := FEWEST[self._measure](walk)) < self._least:
            self.best, self._least = walk, value
        return self._least == self.bound

    def _patch_lines(self, drawing: Drawing, watch: Watch) -> None:
        """A frame of the whole rectangle, or else plain lines, mended as `patch` mends stripes."""
        board, prefix = self._task.board, self._prefix
        rest = prefix.rest if prefix else self._task
        assert rest
        frame = self._framed() if board.is_knights else None
        guide = drawing.guide(frame.route() if frame else None, _leap_of_lines(board))
        engine = board.core(PatchSearch)(rest.goal(), self._options, guide)
        if engine.advance(watch, UNLIMITED) == FOUND:
            self._offer(prefix.before(engine.route) if prefix else engine.route)

    def _prove(self, drawing: Drawing, watch: Watch) -> None:
        windows = Windows(drawing, 0)
        searches = [Branching(network) for network in windows.batch(1, windows.size)]
        is_proved = all(search.run(_PROOF_WORK, watch) for search in searches)
        windows.adopt(searches)
        self._offer(drawing.route())
        if is_proved:
            self.bound = self._least


def _leap_of_lines(board: Shape) -> Offset:
    """A short one that meets the longer rims head on, where lines are cheapest to turn round."""
    axis = 1 if board.geometry.joins_cols or board.cols > board.rows else 2
    return min(board.geometry.offsets(), key=lambda leap: (hypot(*leap), -abs(leap[axis])))


@cache
def _rims(measure: str) -> tuple[list[Rim], list[Rim]]:
    cylinder = Geometry(wrap="cylinder")
    return rims(cylinder, measure, True), rims(cylinder, measure, False)
