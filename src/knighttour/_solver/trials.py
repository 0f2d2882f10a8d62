"""Runs one method from several starts, any number of times each, without the rules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from .._core.dfs.planes import PlanePasses
from .._core.dfs.trials import Passes
from .._core.watch import Watch
from .._errors import NoTourError, SearchLimitError
from .._notation import Square
from .._shape import Shape
from .._system.threads import for_each
from .options import RANKED, SEARCHES, Options
from .solve import solve_task
from .task import Task, read_task

if TYPE_CHECKING:
    from .options import Progress

# By start: the nodes and the seconds. Then each pass that got stuck: its start's index and seed.
_Passes = tuple[list[int], list[float], list[tuple[int, int]]]

_PIECE_NODES = 1 << 20  # a few milliseconds, between which Ctrl-C is seen


class Limits(NamedTuple):
    """Of each run."""

    max_nodes: int | None
    timeout: float | None
    progress: Progress | None


class Tallies(NamedTuple):
    """Sums over the trials, by start."""

    status: list[str]
    nodes: list[int]
    backtracks: list[int]
    seconds: list[float]
    solved: list[int]


def worst_of(statuses: Iterable[str]) -> str:
    return max(statuses, key=["solved", "no tour", "gave up"].index)


def run_trials(
    board: Shape, starts: list[Square], options: Options, trials: int, limits: Limits
) -> Tallies:
    """The trials have the seeds from that of `options` on."""
    count, squares = len(starts), board.squares
    is_short = board.area <= _PIECE_NODES and squares <= (limits.max_nodes or squares)
    left: Iterable[tuple[int, int]]
    if by_passes := options.method in RANKED and not board.clues and is_short:
        # Most runs of the rule never backtrack, and those need no watch and no set-up.
        nodes, seconds, left = _passes(board, starts, options, trials, limits.progress)
    else:
        first = options.seed or 0
        nodes, seconds = [0] * count, [0.0] * count
        left = ((n, first + trial) for n in range(count) for trial in range(trials))
    tallies = Tallies(["solved"] * count, nodes, [0] * count, seconds, [trials] * count)
    for index, seed in left:
        status = "gave up"
        if options.method != "warnsdorff" or not by_passes:
            watch = Watch(*limits)
            seeded = options if options.seed is None else options.with_seed(seed % 2**64)
            status = _run(read_task(board, starts[index], None, False), seeded, watch)
            nodes[index] += watch.nodes
            seconds[index] += watch.seconds
            tallies.backtracks[index] += watch.backtracks
        if status != "solved":
            tallies.solved[index] -= 1
            tallies.status[index] = worst_of([status, tallies.status[index]])
    return tallies


def _run(task: Task, options: Options, watch: Watch) -> str:
    try:
        solve_task(task, options, watch, use_rules=options.method not in SEARCHES)
    except NoTourError:
        return "no tour"
    except SearchLimitError:
        return "gave up"
    return "solved"


def _passes(
    board: Shape, starts: list[Square], options: Options, trials: int, progress: Progress | None
) -> _Passes:
    problem, first_seed = Task(board, None, None, False, {}).problem(), options.seed or 0
    is_final = options.method == "warnsdorff"
    by_planes = is_final and options.ties == "random" and board.area <= 64 and trials > 1

    def run(some_starts: list[Square], first: int, count: int) -> _Passes:
        engine = PlanePasses(problem) if by_planes else Passes(problem, options, is_final)
        return engine.run(some_starts, (first_seed + first) % 2**64, count)

    at_once = _PIECE_NODES // board.squares
    if len(starts) * trials <= at_once:
        return run(starts, 0, trials)
    wide, watch = max(1, at_once // trials), Watch(progress=progress)
    pieces: list[tuple[int, _Passes]] = []
    watch.method = options.method

    def run_piece(number: int) -> None:
        part, group = divmod(number, groups)
        left, first = group * wide, part * at_once
        piece = run(starts[left : left + wide], first, min(at_once, trials - first))
        pieces.append((left, piece))
        watch.nodes += sum(piece[0])

    groups = -(-len(starts) // wide)
    for_each(run_piece, range(groups * -(-trials // at_once)), watch.check)
    return _joined(pieces, len(starts))


def _joined(pieces: list[tuple[int, _Passes]], starts: int) -> _Passes:
    nodes, seconds, stuck = [0] * starts, [0.0] * starts, []
    for left, (its_nodes, its_seconds, its_stuck) in pieces:
        for index, (count, time) in enumerate(zip(its_nodes, its_seconds, strict=True), left):
            nodes[index] += count
            seconds[index] += time
        stuck += [(left + index, seed) for index, seed in its_stuck]
    return nodes, seconds, stuck
