"""`compare`: searches side by side, without the rules, so that the cost of exhausting shows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice, repeat
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from .._board import Board, shape_of
from .._core.watch import Watch
from .._engines.registry import entries_for
from .._engines.trials import Limits, run_trials
from .._errors import InputError, shown
from .._model.notation import Square, amount, check_choice, whole_number
from .._model.options import (
    KEYED,
    METHODS,
    RANKED,
    SEARCHES,
    SQUIRREL_CULL_BOARDS,
    Options,
    name_of_ties,
    read_limits,
    read_options,
    why_no_seed,
    why_no_ties,
)
from .._model.shape import Shape
from .._model.task import read_task

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._model.notation import SquareLike
    from .._model.options import Progress

MOST_ROWS = 10**7
_STARTS_AT_ONCE = 50_000  # a few milliseconds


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


class _Experiment(NamedTuple):
    options: Options
    starts: list[Square]
    trials: int


def compare(
    sizes: Iterable[SizeLike | Board] | SizeLike | Board,
    methods: Iterable[str] | str = ("dfs", "pruned", "heuristic"),
    *,
    starts: Iterable[SquareLike] | str = ((0, 0),),
    ties: Any = None,
    order: str | Sequence[Sequence[int]] | None = None,
    trials: SupportsIndex | float = 1,
    seed: SupportsIndex = 0,
    max_nodes: SupportsIndex | float | None = None,
    timeout: float | None = 2,
    estimate: bool = False,
    progress: Progress | None = None,
) -> list[Result]:
    """A named tuple for each size, start, method and tie-break that applies.

    `starts` is a list of squares or "all". With `trials`, a row sums that many runs with
    different random ties. `max_nodes` and `timeout` hold for each run. `estimate` adds about
    how many nodes `dfs` needs.
    """
    limits = Limits(*read_limits(max_nodes, timeout, progress), Watch(progress=progress))
    count, first_seed = amount(trials, "trials", 1), whole_number(seed, "the seed")
    names, rules = _several(methods, "methods"), _tie_breaks(ties, count)
    for method in names:
        check_choice(method, METHODS, "method")
    if order is not None and not set(names) & set(SEARCHES):
        raise InputError(f"none of these methods takes an order; {', '.join(SEARCHES)} do")
    # Bad input is refused before the first run, not after minutes.
    squares = starts if isinstance(starts, str) else _several(starts, "starts")
    plans = []
    for board in map(shape_of, _several(sizes, "sizes")):
        places = _starts(board, squares, limits.overall)
        plans.append((board, _plan(board, places, names, rules, order, count, first_seed)))
        if estimate:
            from .._engines.estimate import check_estimable

            check_estimable(board)
    if not any(plan for _, plan in plans):
        raise InputError(SQUIRREL_CULL_BOARDS)
    return [row for board, plan in plans for row in _rows(board, plan, limits, estimate)]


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


def _starts(board: Shape, starts: list[Any] | str, overall: Watch) -> list[Square]:
    if isinstance(starts, list):
        return list(dict.fromkeys(board.read_visited(square, "the start") for square in starts))
    if starts != "all":
        raise InputError(f'starts must be "all" or a list of squares, not {shown(starts)}')
    if board.squares > MOST_ROWS:
        raise InputError(f"all starts of {board.size} are past the limit of {MOST_ROWS:,} rows")
    if 1 in board.clues:
        return [board.clues[1]]
    squares = board.each_square()
    listed = list(islice(squares, _STARTS_AT_ONCE))
    while len(listed) < board.squares:
        overall.check()
        listed += islice(squares, _STARTS_AT_ONCE)
    return listed


def _plan(
    board: Shape,
    starts: list[Square],
    methods: list[str],
    rules: list[Any],
    order: object,
    trials: int,
    seed: int,
) -> list[_Experiment]:
    plan, names = [], [name_of_ties(rule) for rule in rules]
    task = read_task(board, (0, 0) if (0, 0) in starts else starts[0], None, False)
    for method in methods:
        for rule, name in zip(rules, names, strict=True) if method in RANKED else [("edge", "")]:
            if why_no_ties(name, task, None):
                continue
            varies = method in KEYED or (method in RANKED and not why_no_seed(method, name))
            seeded = varies and (trials > 1 or name in ("random", ""))
            its_order = order if method in SEARCHES and name != "squirrel-cull" else None
            options = read_options(task, method, rule, seed if seeded else None, its_order)
            next(entries_for(task, options), None)  # which refuses a board that is too large
            its_starts = [(0, 0)] if options.stages else starts
            plan.append(_Experiment(options, its_starts, trials if varies else 1))
    return plan


def _rows(board: Shape, plan: list[_Experiment], limits: Limits, estimate: bool) -> list[Result]:
    rows: list[Result] = []
    for options, starts, trials in plan:
        method, ties = options.method, options.ties if options.method in RANKED else None
        tallies = run_trials(board, starts, options, trials, limits)
        # Made from columns, since a row's Python code would take as long as its search.
        before = repeat(board.rows), repeat(board.cols), starts, repeat(method)
        after = repeat(ties), repeat(trials), tallies.solved, repeat(None)
        fields = zip(*before, *tallies[:4], *after, strict=False)
        found: list[Result] = list(map(tuple.__new__, repeat(Result), fields))
        if estimate and method == "dfs":
            found = [_estimated(row, board, options) for row in found]
        rows += found
    if len(plan) > 1:
        every_start = max((experiment.starts for experiment in plan), key=len)
        places = {start: place for place, start in enumerate(every_start)}
        rows.sort(key=lambda row: places[row.start])
    return rows


def _estimated(row: Result, board: Shape, options: Options) -> Result:
    from .._engines.estimate import estimate_nodes

    if row.status != "gave up":
        return row._replace(estimated_nodes=row.nodes)
    nodes = estimate_nodes(read_task(board, row.start, None, False), options.order)
    return row._replace(estimated_nodes=nodes and max(nodes, row.nodes))
