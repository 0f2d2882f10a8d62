"""`solve`: check the request, apply the rules, run an engine and wrap the result."""

from __future__ import annotations

from .._board import Board, shape_of
from .._errors import InputError, NoTourError
from .._tour import Tour, tour_of
from .._walk import Walk
from .audit import audited
from .engines import engines_for
from .feasibility import obstacle
from .options import SEARCHES, Options, new_watch, read_options
from .patience import has_long_phases, watched
from .task import Task, read_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import SupportsIndex

    from numpy.typing import ArrayLike

    from .._board import SizeLike
    from .._core.route import Route
    from .._core.watch import Watch
    from .._notation import SquareLike
    from .options import Progress

_UNWATCHED_STARTS = 8  # those of a loop with a given end, which no limit may stop


def solve(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    method: str = "auto",
    ties: str | ArrayLike = "edge",
    seed: SupportsIndex | str | bytes | None = None,
    max_nodes: SupportsIndex | float | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    order: str | Sequence[Sequence[int]] | None = None,
    symmetry: str | None = None,
) -> Tour:
    """Find a knight's tour.

    Without `start`, it begins at (0, 0) unless the board, `end` or `symmetry` rule that out.
    `method` is "auto", "dfs", "pruned", "heuristic", "warnsdorff", "blocks", "random" or
    "uniform". `ties` is "edge", "order", "random", "pohl", "squirrel-cull" or an array of the
    board's shape, and `order` the eight moves or "wirth". `progress` is called with the `Stats`
    so far, about 20 times a second. `symmetry` is "half-turn", "quarter-turn" or "mirror", which
    must leave the tour's moves as they are.

    Raises `NoTourError` with a proof, `SearchLimitError` at `max_nodes` or after
    `timeout` seconds, and `InputError` for a bad argument.
    """
    task = read_task(shape_of(rows_or_board, cols), start, end, closed)
    if symmetry is not None:
        from .symmetry import read_symmetry

        task = read_symmetry(task, symmetry)
    options = read_options(task, method, ties, seed, order)
    return tour_of(solve_task(task, options, new_watch(max_nodes, timeout, progress)))


def solve_task(task: Task, options: Options, watch: Watch, use_rules: bool = True) -> Walk:
    if options.method == "blocks" and not task.is_plain:
        raise InputError("blocks needs a full rectangle; use auto for holes or clues")
    is_lazy = task.is_plain and options.method in ("auto", "blocks")
    if not is_lazy and has_long_phases(task):
        return watched(lambda: _solved(task, options, watch, use_rules), watch)
    return _solved(task, options, watch, use_rules)


def _solved(task: Task, options: Options, watch: Watch, use_rules: bool) -> Walk:
    if use_rules and (reason := obstacle(task)):
        raise NoTourError(reason)
    if (route := find_route(task, options, watch, use_rules)) is None:
        raise NoTourError(_exhausted(task))
    return Walk(task.board, route, watch.stats())


def has_tour(task: Task, watch: Watch) -> bool:
    return not obstacle(task) and find_route(task, Options("auto"), watch) is not None


def find_route(task: Task, options: Options, watch: Watch, use_rules: bool = True) -> Route | None:
    try:
        route = _run_engines(task, options, watch, use_rules)
        return route and audited(route, task)
    except MemoryError:
        raise InputError(f"there is not enough free memory to search {task.board.words}") from None


def _run_engines(task: Task, options: Options, watch: Watch, use_rules: bool) -> Route | None:
    if task.symmetry:
        from .symmetry import each_case

        parts = each_case(task, watch)
    else:
        parts = cases(task, options.method, watch) if use_rules else task.from_each_start()
    if options.method == "random":
        (engine,) = engines_for(task, options)
        first = find_route(task, Options("auto", seed=options.seed), watch)
        return first and engine.start(task, options, watch)(first, watch)
    if options.method == "auto" and not task.is_plain and task.board.squares > 1:
        from .turns import Team, first_tour

        return first_tour((Team(c, engines_for(c, options), options) for c in parts), watch)
    for case in parts:
        for engine in engines_for(case, options):
            job = engine.start(case, options, watch)
            route: Route | None = job.run(watch)
            if route is not None:
                return route
        if not engine.complete:
            stuck = watch.gave_up("a dead end")
            stuck._route = job.standing()
            raise stuck
    return None


def cases(task: Task, method: str, watch: Watch) -> Iterator[Task]:
    """The task narrowed to each start worth trying, (0, 0) first."""
    if task.start is not None:
        yield task
    elif task.end is None and not task.clues and (task.closed or task.is_plain):
        # A loop passes every square, and on a rectangle with any tour a corner has one.
        yield task.pinned(1, next(task.board.each_square()) if task.board.mask else (0, 0))
    elif method in SEARCHES or (task.closed and task.end) or task.board.squares == 1:
        for number, case in enumerate(task.from_each_start()):
            if number > _UNWATCHED_STARTS:
                watch.check()
            if not obstacle(case):
                yield case
    else:
        if task.board.has((0, 0)) and not obstacle(corner := task.pinned(1, (0, 0))):
            yield corner
        yield task


def _local_cause(task: Task) -> str | None:
    from .._core.exact.gaps import clashing_steps

    if (steps := clashing_steps(task.problem())) is None:
        return None
    *others, last = (f"{step} on {task.board.describe(task.pins()[step])}" for step in steps)
    return (
        f"the clues {', '.join(others)} and {last} contradict each other: the steps between "
        "them cannot all have a square of their own, over those that the other clues leave free"
    )


def _exhausted(task: Task) -> str:
    board = task.board
    if task.clues and (cause := _local_cause(task)):
        return cause
    wanted = "closed tour" if task.closed else "tour"
    if task.symmetry:
        from .symmetry import why_no_way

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
        f"a complete search of this {board.size} board found that every "
        f"attempt at a {wanted} gets stuck"
    )
