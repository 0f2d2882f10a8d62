"""`compare`: searches side by side, without the rules, so that the cost of exhausting shows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, filterfalse, islice, repeat
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeVar

from .._board import Board, shape_of
from .._core.watch import Watch
from .._engines.experiments.trials import Experiment, Limits, Tallies, run_trials
from .._engines.registry import entries_for
from .._errors import InputError, shown
from .._model.notation import Square, amount, check_choice, whole_number
from .._model.options import (
    KEYED,
    METHODS,
    RANKED,
    SEARCHES,
    SQUIRREL_CULL_BOARDS,
    Rule,
    name_of_ties,
    read_limits,
    read_options,
    why_no_seed,
    why_no_ties,
)
from .._model.shape import Shape
from .._model.task import Task, read_flag, read_task
from .rules import as_rule, with_its_errors

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._model.notation import SquareLike
    from .._model.options import Progress
    from .rules import RuleLike

_Row = TypeVar("_Row")

MOST_ROWS = 10**7
CORNER = ((0, 0),)  # as the default, it gives way to a clue or a hole
_AT_ONCE = 50_000  # starts or rows, between which Ctrl-C is seen


class Result(NamedTuple):
    """One method from one start, summed over its trials."""

    rows: int
    cols: int
    start: Square
    method: str
    status: str
    nodes: int
    backtracks: int
    seconds: float
    ties: str | None
    trials: int
    solved: int
    estimated_nodes: int | None


def compare(
    sizes: Iterable[SizeLike | Board] | SizeLike | Board,
    methods: Iterable[str | RuleLike] | str | RuleLike = ("dfs", "pruned", "heuristic"),
    *,
    starts: Iterable[SquareLike] | str = CORNER,
    ties: Any = None,
    order: str | Sequence[Sequence[int]] | None = None,
    trials: SupportsIndex | float = 1,
    seed: SupportsIndex = 0,
    max_nodes: SupportsIndex | float | None = None,
    timeout: float | None = 2,
    estimate: bool = False,
    progress: Progress | None = None,
    closed: bool = False,
    each: bool = False,
) -> list[Result]:
    """A named tuple for each size, start, method and tie-break that applies.

    A method or a tie-break may be a rule, as in `solve`. `starts` is a list of squares or "all".
    With `trials`, a row sums that many runs with different random ties, or with `each` every run
    has its own. `max_nodes` and `timeout` hold for each run. `estimate` adds about how many nodes
    `dfs` needs.
    """
    limits = limits_of(max_nodes, timeout, progress)
    plans = plan_all(sizes, methods, starts, ties, order, trials, seed, closed, limits.overall)
    check_plans(plans, estimate, each := read_flag(each, "each"))
    rows: list[Result] = []
    for plan in plans:
        found = [with_its_errors(run, experiment, limits, estimate, each)[0] for experiment in plan]
        rows += by_start(plan, found, attrgetter("start"))
    return rows


def limits_of(max_nodes: object, timeout: object, progress: Progress | None) -> Limits:
    return Limits(*read_limits(max_nodes, timeout, progress), Watch(progress=progress))


def plan_all(
    sizes: object,
    methods: object,
    starts: object,
    ties: object,
    order: object,
    trials: object,
    seed: object,
    closed: object,
    overall: Watch,
) -> list[list[Experiment]]:
    """By board. Bad input is so refused before the first run, not after minutes."""
    count, first_seed = amount(trials, "trials", 1), whole_number(seed, "the seed")
    names, rules = _several(methods, "methods"), _tie_breaks(ties, count)
    for method in filterfalse(callable, names):
        check_choice(method, METHODS, "method")
    if order is not None and not any(callable(name) or name in SEARCHES for name in names):
        raise InputError(f"none of these methods takes an order; {', '.join(SEARCHES)} do")
    squares = starts if isinstance(starts, str) or starts is CORNER else _several(starts, "starts")
    plans = []
    for board in map(shape_of, _several(sizes, "sizes")):
        places = _starts(board, squares, overall)
        first = board.public((0, 0) if (0, 0) in places else places[0])
        task = read_task(board, first, None, closed)
        plans.append(_plan(task, places, names, rules, order, count, first_seed))
    if not any(plans):
        raise InputError(SQUIRREL_CULL_BOARDS)
    return plans


def check_plans(plans: list[list[Experiment]], estimate: bool, each: bool) -> None:
    for board, starts, _, _, trials in chain(*plans):
        if each and len(starts) * trials > MOST_ROWS:
            raise InputError(f"a row for each trial is past the limit of {MOST_ROWS:,} rows")
        if estimate:
            from .._engines.experiments.estimate import check_estimable

            check_estimable(board)


def _holds_others(given: object) -> bool:
    """An array without dimensions claims to, but cannot be gone through."""
    is_one = isinstance(given, str) or getattr(given, "ndim", None) == 0
    return isinstance(given, Iterable) and not is_one


def _several(given: Any, what: str) -> list[Any]:
    many = list(given) if _holds_others(given) else [given]
    if not many:
        raise InputError(f"{what} must not be empty")
    return many


def _tie_breaks(ties: Any, trials: int) -> list[Any]:
    if ties is None:
        return ["edge" if trials == 1 else "random"]
    rules = _several(ties, "ties")
    is_one_array = (
        _holds_others(rules[0])
        and hasattr(rules[0], "__len__")
        and all(hasattr(item, "__float__") and not getattr(item, "shape", ()) for item in rules[0])
    )
    return [ties] if is_one_array and len(rules[0]) else rules


def _starts(board: Shape, starts: object, overall: Watch) -> list[Square]:
    if starts is CORNER:
        return [board.clues.get(1) or next(board.each_square())]
    if isinstance(starts, list):
        return list(dict.fromkeys(board.read_visited(square, "the start") for square in starts))
    if starts != "all":
        raise InputError(f'starts must be "all" or a list of squares, not {shown(starts)}')
    if board.squares > MOST_ROWS:
        raise InputError(f"all starts of {board.size} are past the limit of {MOST_ROWS:,} rows")
    if 1 in board.clues:
        return [board.clues[1]]
    return _listed(board.each_square(), overall)


def _listed(items: Iterator[Any], overall: Watch) -> list[Any]:
    listed = more = list(islice(items, _AT_ONCE))
    while len(more) == _AT_ONCE:
        overall.check()
        listed += (more := list(islice(items, _AT_ONCE)))
    return listed


def _plan(
    task: Task,
    starts: list[Square],
    methods: list[Any],
    rules: list[Any],
    order: object,
    trials: int,
    seed: int,
) -> list[Experiment]:
    plan, board = [], task.board
    rules = [as_rule(rule, board) for rule in rules]
    names = [name_of_ties(rule) for rule in rules]
    for method in (as_rule(method, board) for method in methods):
        for rule, name in zip(rules, names, strict=True) if method in RANKED else [("edge", "")]:
            if why_no_ties(name, task, None):
                continue
            is_own = isinstance(method, Rule) or name == "rule"  # which may draw random numbers
            varies = method in KEYED or (method in RANKED and not why_no_seed(method, name))
            seeded = varies and not is_own and (trials > 1 or name in ("random", ""))
            takes_order = is_own or (method in SEARCHES and name != "squirrel-cull")
            its_order = order if takes_order else None
            options = read_options(task, method, rule, seed if seeded else None, its_order)
            next(entries_for(task, options), None)  # which refuses a board that is too large
            its_starts = [(0, 0)] if options.stages else starts
            runs = trials if varies or is_own else 1
            plan.append(Experiment(board, its_starts, task.closed, options, runs))
    return plan


def run(
    experiment: Experiment, limits: Limits, estimate: bool, each: bool
) -> tuple[list[Result], Tallies]:
    board, starts, _, options, trials = experiment
    tallies = run_trials(experiment, limits, each)
    # Made from columns, since a row's Python code would take as long as its search.
    starts = list(map(board.public, starts)) if board.geometry.layers else starts
    places = chain.from_iterable(map(repeat, starts, repeat(trials))) if each else starts
    before = repeat(board.height), repeat(board.cols), places, repeat(options.name)
    work = tallies.status, tallies.nodes, tallies.backtracks, tallies.seconds
    after = repeat(options.ties_name), repeat(tallies.summed), tallies.solved, repeat(None)
    fields = zip(*before, *work, *after, strict=False)
    rows: list[Result] = _listed(map(tuple.__new__, repeat(Result), fields), limits.overall)
    if estimate and options.method == "dfs" and not options.rule:
        rows = [_estimated(row, experiment) for row in rows]
    return rows, tallies


def by_start(
    plan: list[Experiment], found: list[list[_Row]], start_of: Callable[[_Row], Square]
) -> list[_Row]:
    """The rows of one board's experiments, with those of a start together."""
    rows = list(chain(*found))
    if len(plan) > 1:
        every_start = max((experiment.starts for experiment in plan), key=len)
        public = plan[0].board.public
        places = {public(start): place for place, start in enumerate(every_start)}
        rows.sort(key=lambda row: places[start_of(row)])
    return rows


def _estimated(row: Result, experiment: Experiment) -> Result:
    from .._engines.experiments.estimate import estimate_nodes

    if row.status != "gave up":
        return row._replace(estimated_nodes=row.nodes)
    task = read_task(experiment.board, row.start, None, experiment.closed)
    nodes = estimate_nodes(task, experiment.options.order)
    return row._replace(estimated_nodes=nodes and max(nodes, row.nodes))
