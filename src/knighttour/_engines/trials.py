"""Runs one method from several starts, any number of times each, without the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from .._core.experiments.bit_planes import PlanePasses
from .._core.experiments.trials import Passes
from .._core.goal import Goal
from .._core.watch import Watch
from .._errors import NoTourError, SearchLimitError
from .._model.notation import Square
from .._model.options import RANKED, SEARCHES, Options
from .._model.shape import Shape
from .._model.task import Task, read_task
from .._system.cpus import cores
from .._system.threads import Helpers, for_each
from .solver import solve_task

if TYPE_CHECKING:
    from .._model.options import Progress

_PIECE_NODES = 1 << 20  # a few milliseconds, between which Ctrl-C is seen
_PIECES_A_CORE = 16  # that are worked on before they are summed up


class Limits(NamedTuple):
    """Of each run. Most runs are too short to report progress, so the whole has a watch too."""

    max_nodes: int | None
    timeout: float | None
    progress: Progress | None
    overall: Watch


class _Piece(NamedTuple):
    """Some passes from each of some starts."""

    first_start: int
    first_trial: int
    trials: int
    nodes: list[int]  # by start, as are the seconds
    seconds: list[float]
    is_stuck: bytes  # by start, then by trial


class Tallies(NamedTuple):
    """Sums over the trials, by start."""

    status: list[str]
    nodes: list[int]
    backtracks: list[int]
    seconds: list[float]
    solved: list[int]

    def add_failures(self, start: int, status: str, count: int) -> None:
        self.solved[start] -= count
        self.status[start] = worst_of([status, self.status[start]])


def worst_of(statuses: Iterable[str]) -> str:
    return max(statuses, key=["solved", "no tour", "gave up"].index)


def run_trials(
    board: Shape, starts: list[Square], options: Options, trials: int, limits: Limits
) -> Tallies:
    """The trials have the seeds from that of `options` on."""
    count, squares, overall = len(starts), board.squares, limits.overall
    tallies = Tallies(["solved"] * count, [0] * count, [0] * count, [0.0] * count, [trials] * count)
    overall.method = str(options.method)

    def run_in_full(start: int, trial: int) -> None:
        seed, watch = options.seed, Watch(limits.max_nodes, limits.timeout, limits.progress)
        seeded = options if seed is None else options.with_seed((seed + trial) % 2**64)
        status = _run(read_task(board, starts[start], None, False), seeded, watch)
        tallies.nodes[start] += watch.nodes
        tallies.seconds[start] += watch.seconds
        tallies.backtracks[start] += watch.backtracks
        if status != "solved":
            tallies.add_failures(start, status, 1)
        overall.nodes += watch.nodes
        overall.check()

    is_short = board.area <= _PIECE_NODES and squares <= (limits.max_nodes or squares)
    if options.method not in RANKED or board.clues or not is_short:
        for start in range(count):
            for trial in range(trials):
                run_in_full(start, trial)
        return tallies
    # Most runs of the rule never backtrack, and those need no watch and no set-up.
    for piece in _passes(board, starts, options, trials, overall):
        part = slice(piece.first_start, piece.first_start + len(piece.nodes))
        tallies.nodes[part] = map(add, tallies.nodes[part], piece.nodes)
        tallies.seconds[part] = map(add, tallies.seconds[part], piece.seconds)
        place = -1
        while (place := piece.is_stuck.find(1, place + 1)) >= 0:
            start, trial = divmod(place, piece.trials)
            if options.method == "heuristic":
                run_in_full(piece.first_start + start, piece.first_trial + trial)
            else:
                stop = (start + 1) * piece.trials
                stuck, place = piece.is_stuck.count(1, place, stop), stop - 1
                tallies.add_failures(piece.first_start + start, "gave up", stuck)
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
    board: Shape, starts: list[Square], options: Options, trials: int, overall: Watch
) -> Iterator[_Piece]:
    graph, first_seed = board.graph(), options.seed or 0
    is_final = options.method == "warnsdorff"
    by_planes = is_final and options.ties == "random" and board.area <= 64 and trials > 1
    at_once = _PIECE_NODES // board.squares
    wide = max(1, at_once // trials)
    groups = -(-len(starts) // wide)
    done: list[_Piece] = []

    def run_piece(number: int) -> None:
        part, group = divmod(number, groups)
        left, first = group * wide, part * at_once
        count = min(at_once, trials - first)
        engine = PlanePasses(graph) if by_planes else Passes(Goal(graph), options, is_final)
        found = engine.run(starts[left : left + wide], (first_seed + first) % 2**64, count)
        done.append(_Piece(left, first, count, *found))

    if (pieces := groups * -(-trials // at_once)) == 1:
        run_piece(0)
        overall.nodes += sum(done[0].nodes)
        overall.check()
        yield done.pop()
        return
    helpers = Helpers()
    for first in range(0, pieces, wave := _PIECES_A_CORE * cores()):
        for_each(run_piece, range(first, min(first + wave, pieces)), overall.check, helpers)
        overall.nodes += sum(sum(piece.nodes) for piece in done)
        yield from done
        done.clear()
