"""Solves a task: the proofs first, then the engines on each start worth trying."""

from __future__ import annotations

from .._errors import InputError, NoTourError
from .._model.limits import LARGE_SQUARES, SEARCH_SQUARES
from .._model.options import SEARCHES, Options
from .._model.task import Task
from .._model.walk import Walk
from .._proofs import obstacle
from .audit import audited
from .portfolio import first_tour
from .registry import entries_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import TypeVar

    from .._core.route import Route
    from .._core.watch import Watch

    _Result = TypeVar("_Result")

_SLOW_TO_FLOOD = 10**5  # squares
_UNWATCHED_STARTS = 8  # those of a loop with a given end, which no limit may stop


def within_limits(task: Task, work: Callable[[], _Result], watch: Watch) -> _Result:
    """Do the work so that a limit or a Ctrl-C ends it promptly, however large the task."""
    if not task.has_long_phases:
        return work()
    from .._system.threads import supervised

    return supervised(work, watch)


def solve_task(task: Task, options: Options, watch: Watch, use_rules: bool = True) -> Walk:
    if options.method == "blocks" and not task.is_plain:
        raise InputError("blocks needs a full rectangle; use auto for holes or clues")
    is_lazy = task.is_plain and options.method in ("auto", "blocks")
    if not is_lazy and task.has_long_phases:
        return _supervised(task, options, watch, use_rules)
    return _solved(task, options, watch, use_rules)


def _supervised(task: Task, options: Options, watch: Watch, use_rules: bool) -> Walk:
    """Apart, so that a quick solve makes no closure."""
    return within_limits(task, lambda: _solved(task, options, watch, use_rules), watch)


def _solved(task: Task, options: Options, watch: Watch, use_rules: bool) -> Walk:
    if use_rules and (reason := ruled_out(task, options.method)):
        raise NoTourError(reason)
    if (route := find_route(task, options, watch, use_rules)) is None:
        raise NoTourError(why_exhausted(task))
    return Walk(task.board, route, watch.stats())


def _floods(task: Task, method: str) -> bool:
    """A flood takes longer than `patch`, which finds a part that is cut off by itself."""
    return method != "auto" or task.board.squares < _SLOW_TO_FLOOD


def _is_large(task: Task) -> bool:
    board = task.board
    if task.is_plain or not board.geometry.is_grid:
        return False
    return task.has_few_holes or (LARGE_SQUARES <= board.squares <= board.area <= SEARCH_SQUARES)


def ruled_out(task: Task, method: str = "auto") -> str | None:
    if (reason := obstacle(task, _floods(task, method))) or not _is_large(task):
        return reason
    from .._proofs.knots import knotted

    return knotted(task)


def has_tour(task: Task, watch: Watch) -> bool:
    return not obstacle(task) and find_route(task, Options("auto"), watch) is not None


def find_route(task: Task, options: Options, watch: Watch, use_rules: bool = True) -> Route | None:
    try:
        route = _run_engines(task, options, watch, use_rules)
        return route and audited(route, task)
    except MemoryError:
        raise lack_of_memory(task) from None


def lack_of_memory(task: Task) -> InputError:
    return InputError(f"there is not enough free memory to search {task.board.words}")


def _run_engines(task: Task, options: Options, watch: Watch, use_rules: bool) -> Route | None:
    if task.symmetry:
        from .._proofs.symmetry import each_case

        parts = each_case(task, watch)
    else:
        parts = cases(task, options.method, watch) if use_rules else task.from_each_start()
    if options.method == "random":
        next(entries_for(task, options))  # a board that is too large is refused first
        steady = Options("auto", seed=options.seed, is_steady=True)
        if (first := find_route(task, steady, watch)) is None:
            return None
        parts, options = iter([task]), Options("random", seed=options.seed, first_tour=first)
    return first_tour(parts, options, watch)


def cases(task: Task, method: str, watch: Watch) -> Iterator[Task]:
    """The task narrowed to each start worth trying, (0, 0) first."""
    if task.start is not None:
        return iter([task])
    if task.end is None and not task.clues and (task.closed or task.is_plain):
        # A loop passes every square, and on a rectangle with any tour a corner has one.
        return iter([task.pinned(1, next(task.board.each_square()) if task.board.mask else (0, 0))])
    return _several_cases(task, method, watch)


def _several_cases(task: Task, method: str, watch: Watch) -> Iterator[Task]:
    if method in SEARCHES or (task.closed and task.end) or task.board.squares == 1:
        for number, case in enumerate(task.from_each_start()):
            if number > _UNWATCHED_STARTS:
                watch.check()
            if not obstacle(case, _floods(task, method)):
                yield case
    else:
        corner = task.pinned(1, (0, 0))
        if task.board.has((0, 0)) and not ruled_out(corner, method):
            yield corner
        yield task


def _local_cause(task: Task) -> str | None:
    if not task.clues and _is_large(task):
        from .._proofs.knots import bottleneck

        return bottleneck(task)
    from .._core.proofs.gaps import clashing_steps

    if not task.clues or (steps := task.board.core(clashing_steps)(task.goal())) is None:
        return None
    *others, last = (f"{step} on {task.board.describe(task.pins()[step])}" for step in steps)
    return (
        f"the clues {', '.join(others)} and {last} contradict each other: the steps between "
        "them cannot all have a square of their own, over those that the other clues leave free"
    )


def why_exhausted(task: Task) -> str:
    board = task.board
    if cause := obstacle(task) or _local_cause(task):
        return cause
    wanted = "closed tour" if task.closed else "tour"
    if task.symmetry:
        from .._proofs.symmetry import why_no_way

        if reason := why_no_way(task):
            return reason
        wanted += f" with {task.symmetry.name} symmetry"
    if task.start:
        wanted += f" from {board.describe(task.start)}"
    if task.end:
        wanted += f" to {board.describe(task.end)}"
    if task.clues:
        wanted += " that fits the clues"
    return (
        f"a complete search of this {board.size} {board.geometry.noun} found that every "
        f"attempt at a {wanted} gets stuck"
    )
