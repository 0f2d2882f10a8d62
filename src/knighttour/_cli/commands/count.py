"""`knighttour count`."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..._api.count import read_lengths
from ..._counting.planner import count_task
from ..._counting.series import series_of
from ..._counting.starts import starts_of
from ..._counting.stores.choice import read_budget, store_for_series, store_for_task
from ..._errors import InputError, shown
from ..._model.notation import read_size
from ..._model.options import new_watch
from ..._model.task import Task
from ..._system.memory import Budget
from ..arguments import Parser, number, prefix_of, task_of
from ..console import Meter, board_words, duration, say

if TYPE_CHECKING:
    from argparse import Namespace

    from ..._core.watch import Watch
    from ..._counting.stores.memory import Store
    from ..._errors import Stats

_EXAMPLES = """\
  knighttour count 5
  knighttour count 6x8 --closed
  knighttour count 5x6..40 --closed                 a line for each length
  knighttour count 6 --all-starts
  knighttour count 8 --workdir states               goes on from there after any stop
  knighttour count 8 --closed --symmetry half-turn --distinct
  knighttour count --board puzzle.txt --limit 2     1 if the solution is unique"""

_OF_ONE_COUNT = ("start", "end", "symmetry", "prefix", "limit", "distinct")
_OF_A_SHAPE = ("board", "mask", "invert", "holes", "leaper", "wrap", "layers")
_CONNECTING_SECONDS = 5


def run(arguments: list[str]) -> int:
    description = "Count the tours exactly: each direction and start apart, but each loop once."
    parser = Parser("count", description, _EXAMPLES, "SIZE|--board FILE")
    parser.add_task()
    parser.add_prefix()
    parser.option("--max-memory", "BYTES", "like 500M or 8G (default: 3/4 of what is free)")
    parser.option("--limit", "N", "stop at this many", type=number)
    parser.flag("--distinct", help="count turned, mirrored and reversed tours as one")
    parser.flag("--all-starts", help="the tours from each square, as a grid")
    parser.option("--workdir", "FOLDER", "keep the states there, and go on from them after a stop")
    parser.option("--scheduler", "ADDRESS", "spread the states over that Dask cluster")
    options, began = parser.read(arguments), time.perf_counter()
    asked = read_budget(None if options.max_memory is None else _read_bytes(options.max_memory))
    if (budget := Budget(asked)).is_lowered and not options.quiet:
        say(f"knighttour: counting within {budget}")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    is_series = ".." in "".join(options.size)
    count = _series if is_series else _starts if options.all_starts else _one
    answer, words = count(options, asked)
    print(answer, flush=True)
    if not options.quiet:
        say(f"{words} ({duration(time.perf_counter() - began)})")
    return 0


def _one(options: Namespace, asked: int | None) -> tuple[str, str]:
    task, limit, distinct = task_of(options), options.limit, options.distinct
    prefix = prefix_of(options, task)
    with (
        _client(options.scheduler) as client,
        store_for_task(asked, options.workdir, client, task, limit, distinct, prefix) as store,
        _watched(options, store) as watch,
    ):
        total = count_task(task, store, limit, watch, distinct, prefix)
    at_least = "; at least that many" * (total == limit)
    return str(total), counted_words(task, distinct, bool(prefix)) + at_least


def _series(options: Namespace, asked: int | None) -> tuple[str, str]:
    _refuse(options, "a series", *_OF_ONE_COUNT, *_OF_A_SHAPE, "all_starts")
    given = " ".join(options.size)
    if not (found := re.fullmatch(r"(\d+ ?[x× ] ?\d+)\.\.(\d{1,18})", given.lower())):
        raise InputError(f"a series must be like 5x6..40, not {shown(given)}")
    (rows, first), last = read_size(found[1]), int(found[2])
    if last < first:
        raise InputError(f"the series {given} holds no length")
    request = rows, read_lengths(range(first, last + 1)), options.closed
    with (
        _client(options.scheduler) as client,
        store_for_series(asked, options.workdir, client, request) as store,
        _watched(options, store) as watch,
    ):
        counts = series_of(*request, store, watch)
    kind = "closed tours, each loop once" if options.closed else "directed tours, from every start"
    lines = (f"{length} {count}" for length, count in counts.items())
    return "\n".join(lines), f"{rows:,} rows x {first:,} to {last:,} columns: {kind}"


def _starts(options: Namespace, asked: int | None) -> tuple[str, str]:
    _refuse(options, "--all-starts", *_OF_ONE_COUNT, "closed", "workdir", "scheduler")
    task = task_of(options)
    with _watched(options) as watch:
        counts = starts_of(task, asked, watch)
    layers = counts if task.board.geometry.layers else [counts]
    width = max(len(str(max(row))) for layer in layers for row in layer)
    grids = ([" ".join(f"{count:>{width}}" for count in row) for row in its] for its in layers)
    words = f"{board_words(task.board)}: directed tours from each square"
    return "\n\n".join(map("\n".join, grids)), words


def _refuse(options: Namespace, what: str, *names: str) -> None:
    for name in names:
        if (value := getattr(options, name)) or type(value) is int:
            raise InputError(f"{what} cannot be given with --{name.replace('_', '-')}")


@contextmanager
def _watched(options: Namespace, store: Store | None = None) -> Iterator[Watch]:
    def report(stats: Stats) -> None:
        if standing := store and stats.method == "frontier" and store.standing():
            meter.show(f"{standing}, in {stats.seconds:.0f} s")
        else:
            meter.search(stats)

    with Meter(not options.quiet) as meter:
        yield new_watch(None, options.timeout, report)


@contextmanager
def _client(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install "knighttour[dask]"') from None
    try:
        client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler {shown(address)}: {error}") from None
    with client:
        yield client


def counted_words(task: Task, distinct: bool = False, has_prefix: bool = False) -> str:
    words = "closed tours, each loop once" if task.closed else "directed tours"
    if distinct:
        words = f"distinct {'closed ' * task.closed}tours, whatever their turn, mirror or direction"
    if task.symmetry:
        words += f", with {task.symmetry.name} symmetry"
    if has_prefix:
        words += ", that begin with the prefix"
    elif task.start:
        words += f", from {task.board.describe(task.start)}"
    elif not (task.closed or distinct):
        words += ", from every start"
    if task.end:
        words += f", to {task.board.describe(task.end)}"
    return f"{board_words(task.board)}: {words}"


def _read_bytes(text: str) -> int:
    found = re.fullmatch(r"(\d{1,18}(?:\.\d*)?) *(?:([kmgt])(i?))?b?", text.lower())
    if not found:
        raise InputError(f"the memory budget must be like 500M or 8G, not {shown(text)}")
    power = " kmgt".index(found[2] or " ")
    return int(float(found[1]) * (1024 if found[3] else 1000) ** power)
