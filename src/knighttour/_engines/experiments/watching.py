"""Looks into a depth-first search, without the proofs: node by node, or by depth."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import cast

from ..._core.engine import DECLINED, EXHAUSTED, FOUND, UNLIMITED
from ..._core.experiments.trace import Trace
from ..._core.search.backtrack import Backtracking
from ..._core.watch import Watch
from ..._errors import InputError, NoTourError, SearchLimitError
from ..._model.options import SEARCHES, Options
from ..._model.task import Task
from ..._model.walk import Walk
from ..audit import audited
from ..portfolio import dead_end
from ..registry import HEAVY, check_size, entries_for
from ..solver import cases, why_exhausted, within_limits


def check_watchable(task: Task, options: Options) -> None:
    if options.method not in SEARCHES:
        choices = f"{', '.join(SEARCHES)} or a rule"
        raise InputError(f"{options.method} is no depth-first search; choose from {choices}")
    next(entries_for(task, options))  # which refuses a board that is too large


def _searches(task: Task, options: Options, watch: Watch) -> Iterator[Backtracking]:
    """Those that `solve` makes; or if the proofs leave it no start, one from the first square."""
    worthwhile, watch.method = cases(task, options.method, watch), options.name
    first = next(worthwhile, None) or next(task.from_each_start(), None)
    for case in chain([first or task.pinned(1, next(task.board.each_square()))], worthwhile):
        yield cast(Backtracking, next(entries_for(case, options)).start(case, options))


def trace_task(task: Task, options: Options, watch: Watch) -> Trace:
    check_watchable(task, options)
    check_size(task, HEAVY)
    searches = _searches(task, options, watch)
    return task.board.core(Trace)(next(searches), searches, watch)


def traced_tour(trace: Trace, task: Task, watch: Watch) -> Walk:
    """What `solve` would make of a trace that has ended."""
    if trace.outcome == EXHAUSTED:
        raise NoTourError(why_exhausted(task))
    if trace.outcome == DECLINED:
        raise dead_end(trace.search, watch)
    return Walk(task.board, audited(trace.search.route, task), watch.stats())


def tally_depths(task: Task, options: Options, watch: Watch) -> tuple[list[int], str]:
    """The nodes at each step, and how the search ended."""
    check_watchable(task, options)
    totals: list[int] = []

    def search_on() -> str:
        nonlocal totals
        for search in _searches(task, options, watch):
            search.tally_depths()
            try:
                if (outcome := search.advance(watch, UNLIMITED)) != EXHAUSTED:
                    return "solved" if outcome == FOUND else "gave up"
            finally:
                totals = added(totals, search.nodes_by_depth())
        return "no tour"

    try:
        status = within_limits(task, search_on, watch)
    except SearchLimitError:
        status = "gave up"
    return totals, status


def added(nodes: list[int], more: list[int]) -> list[int]:
    return list(map(sum, zip_longest(nodes, more, fillvalue=0))) if nodes else more
