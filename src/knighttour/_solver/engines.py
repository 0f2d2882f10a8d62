"""Which engine takes which task. Engines load when first used, to keep start-up short."""

from __future__ import annotations

from .._core.dfs.warnsdorff import HeuristicSearch
from .._core.watch import Watch
from .._errors import InputError
from .._limits import GRAPH_SQUARES, SEARCH_SQUARES, require_memory
from .options import Run
from .task import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.search import Search

_QUICK_SQUARES = 256  # up to here, one pass of Warnsdorff's rule is the cheapest try
_ONE_BLOCK_SIDE = 15
_ONE_BLOCK_NARROW_LENGTH = 32  # longer narrow boards have no cases beyond the rules


def check_size(task: Task, method: str) -> None:
    """Refuse a board that the method cannot hold in memory."""
    board = task.board
    area = board._rows * board._cols
    if area <= _QUICK_SQUARES or (task.is_plain and method in ("auto", "blocks")):
        return
    light = method == "dfs" or (method == "heuristic" and _has_free_end(task))
    limit, cost = (SEARCH_SQUARES, 8) if light else (GRAPH_SQUARES, 160)
    what = f"a {board._rows}x{board._cols} board"
    way_round = "the method auto solves a full rectangle of any size without building it"
    if area > limit:
        raise InputError(
            f"{what} is past the limit of {limit:,} squares for this search's memory; {way_round}"
        )
    require_memory(cost * (board._rows + 4) * (board._cols + 3), f"searching {what}", way_round)


def _has_free_end(task: Task) -> bool:
    return not (task.end or task.closed or task.clues)


def depth_first(task: Task, run: Run) -> Search:
    """The search that `run.method` names, for a task with a start."""
    problem = task.problem()
    if run.method == "dfs" or problem.squares == 1:
        if problem.squares > 2 and problem.rows * problem.cols <= 64 and not task.clues:
            from .._core.dfs.bitboard import BitboardSearch

            return BitboardSearch(problem)
        from .._core.dfs.byteboard import ByteBoardSearch

        return ByteBoardSearch(problem)
    if run.method == "heuristic" and _has_free_end(task):
        if run.ties == "order" and max(problem.rows, problem.cols) <= 8:
            from .._core.dfs.planes import PlaneSearch

            return PlaneSearch(problem)
        return HeuristicSearch(problem, run.ties, run.seed)
    from .._core.dfs.pruned import PrunedSearch

    # Warnsdorff's rule alone would wander past a given end, so there it is pruned too.
    return PrunedSearch(problem, run.ties if run.method == "heuristic" else None, run.seed)


def quick_try(task: Task, run: Run) -> Route | None:
    """One pass of the heuristic, on a small board with a start. None proves nothing."""
    squares = task.board._squares
    if squares > _QUICK_SQUARES or run.seed is not None or not _has_free_end(task):
        return None
    route = HeuristicSearch(task.problem(), "edge", None).first_pass()
    if route is not None:
        run.method = "heuristic"
        run.watch.nodes += squares
    return route


def exact(task: Task, run: Run, watch: Watch) -> Route | None:
    """A complete search that needs no start."""
    problem = task.problem()
    if problem.squares == 1:
        return HeuristicSearch(problem, "edge", None).run(watch)
    seed = 0 if run.seed is None else run.seed + 1
    if task.clues:
        from .._core.exact.clues import ClueSearch

        return ClueSearch(problem, seed % 2**64).run(watch)
    from .._core.exact.merge import MergeSearch

    return MergeSearch(problem, seed % 2**64, varied=run.seed is not None).run(watch)


def blocks(task: Task, run: Run) -> Route | None:
    """A tour of a full rectangle that the rules allow. It is sure, so no limit applies."""
    rows, cols = task.board._rows, task.board._cols
    short, long = (rows, cols) if rows < cols else (cols, rows)
    if long <= (_ONE_BLOCK_SIDE if short > 5 else _ONE_BLOCK_NARROW_LENGTH):
        unlimited = Watch()
        route = exact(task, run, unlimited)
        run.watch.nodes += unlimited.nodes
        run.watch.backtracks += unlimited.backtracks
        return route
    if short > 5:
        from .._core.blocks.wide import wide_tour as build
    else:
        from .._core.blocks.narrow import narrow_tour as build

    seed = 0 if run.seed is None else (run.seed + 1) % 2**64
    start = task.start
    if start is None:
        assert task.end is not None
        backwards, _ = build(rows, cols, task.end, None, task.closed, seed)
        start = backwards.square(backwards.length - 1)
    route, nodes = build(rows, cols, start, task.end, task.closed, seed)
    run.watch.nodes += nodes
    return route
