"""Runs one method from several starts, any number of times each, without the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from ..._core.passes.abreast import Passes
from ..._core.passes.bit_planes import PlanePasses
from ..._core.watch import Watch
from ..._errors import NoTourError, SearchLimitError
from ..._model.notation import Square
from ..._model.options import RANKED, SEARCHES, Options, Rule
from ..._model.shape import Shape
from ..._model.task import Task, read_task
from ..._system.cpus import cores
from ..._system.threads import Helpers, for_each
from ..solver import solve_task

if TYPE_CHECKING:
    from ..._model.options import Progress

_PIECE_NODES = 1 << 20  # a few milliseconds, between which Ctrl-C is seen
_PIECES_A_CORE = 16  # that are worked on before they are summed up
_FEWEST_PASSES = 8  # that are worth a table of ties, and running abreast
_REHEARSAL = 2000, 0.05  # its most nodes and seconds

_rehearsed: set[object] = set()


class Limits(NamedTuple):
    """Of each run. Most runs are too short to report progress, so the whole has a watch too."""

    max_nodes: int | None
    timeout: float | None
    progress: Progress | None
    overall: Watch

    def new_watch(self) -> Watch:
        return Watch(self.max_nodes, self.timeout, self.progress)


class Experiment(NamedTuple):
    """The trials have the seeds from that of `options` on."""

    board: Shape
    starts: list[Square]
    closed: bool
    options: Options
    trials: int

    def task(self, start: int) -> Task:
        return read_task(self.board, self.board.public(self.starts[start]), None, self.closed)


class _Piece(NamedTuple):
    """Some passes from each of some starts. Runs are numbered by start, and then by trial."""

    first_run: int
    nodes: list[int]  # by row, as are the seconds
    seconds: list[float]
    is_stuck: bytes  # by run


class Tallies:
    """By row, each of which sums so many runs."""

    def __init__(self, rows: int, summed: int) -> None:
        self.summed, self.threads = summed, 1
        self.status, self.solved, self.no_tour = ["solved"] * rows, [summed] * rows, [0] * rows
        self.nodes, self.backtracks, self.seconds = [0] * rows, [0] * rows, [0.0] * rows

    def add_failures(self, row: int, status: str, count: int) -> None:
        self.solved[row] -= count
        self.no_tour[row] += count * (status == "no tour")
        self.status[row] = worst_of([status, self.status[row]])


def worst_of(statuses: Iterable[str]) -> str:
    return max(statuses, key=["solved", "no tour", "gave up"].index)


def run_trials(experiment: Experiment, limits: Limits, each: bool) -> Tallies:
    """A row for each start, or with `each` for each trial from it."""
    board, starts, closed, options, trials = experiment
    runs, summed, overall = len(starts) * trials, 1 if each else trials, limits.overall
    tallies, overall.method = Tallies(runs // summed, summed), options.name
    _rehearse(experiment)

    def run_in_full(run: int) -> None:
        (start, trial), row, seed = divmod(run, trials), run // summed, options.seed
        seeded = options if seed is None else options.with_seed((seed + trial) % 2**64)
        task, watch = experiment.task(start), limits.new_watch()
        status = _run(task, seeded, watch)
        tallies.seconds[row] += watch.seconds
        tallies.nodes[row] += watch.nodes
        tallies.backtracks[row] += watch.backtracks
        tallies.threads = max(tallies.threads, watch.threads)
        if status != "solved":
            tallies.add_failures(row, status, 1)
        overall.nodes += watch.nodes
        overall.check()

    is_short = board.area <= _PIECE_NODES and board.squares <= (limits.max_nodes or board.squares)
    is_one_pass = options.method in RANKED and not (board.clues or closed or options.rule)
    are_many = runs >= _FEWEST_PASSES or _goes_by_planes(experiment)
    if board.is_wide or not (is_short and is_one_pass and are_many):
        for run in range(runs):
            run_in_full(run)
        return tallies
    # Most runs of the rule never backtrack, and those need no watch and no set-up.
    for piece in _passes(experiment, tallies, overall):
        part = slice(first := piece.first_run // summed, first + len(piece.nodes))
        tallies.nodes[part] = map(add, tallies.nodes[part], piece.nodes)
        tallies.seconds[part] = map(add, tallies.seconds[part], piece.seconds)
        place = -1
        while (place := piece.is_stuck.find(1, place + 1)) >= 0:
            if options.method == "heuristic":
                run_in_full(piece.first_run + place)
            else:
                row = (piece.first_run + place) // summed
                stop = (row + 1) * summed - piece.first_run
                tallies.add_failures(row, "gave up", piece.is_stuck.count(1, place, stop))
                place = stop - 1
    return tallies


def _run(task: Task, options: Options, watch: Watch) -> str:
    try:
        solve_task(task, options, watch, use_rules=options.method not in SEARCHES)
    except NoTourError:
        return "no tour"
    except SearchLimitError:
        return "gave up"
    return "solved"


def _rehearse(experiment: Experiment) -> None:
    """Make a short run of each new kind first, so that no row carries the loading of its code."""
    board, _, closed, options, _ = experiment
    shape = board.area.bit_length(), board.mask is None, bool(board.clues), board.geometry
    if (kind := (options.method, options.ties, closed, shape)) in _rehearsed:
        return
    _rehearsed.add(kind)
    task, is_lazy = experiment.task(0), options.method in ("auto", "blocks")
    if task.has_long_phases and not (task.is_plain and is_lazy):
        task = read_task(Shape(20, 20), None, None, closed)
        options = Options(options.method, seed=options.seed, rule=options.rule)
    if options.rule:  # which may count its calls
        options = Options(options.method, rule=Rule(lambda walk, square: 0, None))
    _run(task, options, Watch(*_REHEARSAL))


def _goes_by_planes(experiment: Experiment) -> bool:
    board, _, _, options, trials = experiment
    is_random = (options.method, options.ties) == ("warnsdorff", "random")
    return is_random and board.area <= 64 and trials > 1


def _passes(experiment: Experiment, tallies: Tallies, overall: Watch) -> Iterator[_Piece]:
    board, starts, _, options, trials = experiment
    graph, is_final = board.graph(options.order), options.method == "warnsdorff"
    engine = PlanePasses(graph) if _goes_by_planes(experiment) else Passes(graph, options)
    is_slow = options.ties in ("pohl", "array")  # and gains nothing from company
    at_once = max(_PIECE_NODES // board.squares, 1 if is_slow else _FEWEST_PASSES // 2)
    wide = max(1, at_once // trials)
    groups = -(-len(starts) // wide)
    done: list[_Piece] = []

    def run_piece(number: int) -> None:
        part, group = divmod(number, groups)
        left, first = group * wide, part * at_once
        count, seed = min(at_once, trials - first), ((options.seed or 0) + first) % 2**64
        summed = min(count, tallies.summed)
        found = engine.run(starts[left : left + wide], seed, count, summed, is_final)
        done.append(_Piece(left * trials + first, *found))

    if (pieces := groups * -(-trials // at_once)) == 1:
        run_piece(0)
        overall.nodes += sum(done[0].nodes)
        overall.check()
        yield done.pop()
        return
    helpers = Helpers()
    for first in range(0, pieces, wave := _PIECES_A_CORE * cores()):
        numbers = range(first, min(first + wave, pieces))
        tallies.threads = max(tallies.threads, for_each(run_piece, numbers, overall.check, helpers))
        overall.nodes += sum(sum(piece.nodes) for piece in done)
        yield from done
        done.clear()
