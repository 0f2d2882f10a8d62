"""`knighttour count`."""

from __future__ import annotations

import re
import sys
import time

from ..._api.count import read_budget
from ..._counting.planner import count_task
from ..._errors import InputError, shown
from ..._model.options import new_watch
from ..._model.task import Task
from ..arguments import Parser, number, prefix_of, task_of
from ..console import Meter, board_words, duration, say

_EXAMPLES = """\
  knighttour count 5
  knighttour count 6x8 --closed
  knighttour count 8 --closed --symmetry half-turn --distinct
  knighttour count --board puzzle.txt --limit 2     1 if the solution is unique"""


def run(arguments: list[str]) -> int:
    description = "Count the tours exactly: each direction and start apart, but each loop once."
    parser = Parser("count", description, _EXAMPLES, "SIZE|--board FILE")
    parser.add_task()
    parser.add_prefix()
    parser.option("--max-memory", "BYTES", "like 500M or 8G (default: 3/4 of what is free)")
    parser.option("--limit", "N", "stop at this many", type=number)
    parser.flag("--distinct", help="count turned, mirrored and reversed tours as one")
    options = parser.read(arguments)
    task, began = task_of(options), time.perf_counter()
    budget = read_budget(None if options.max_memory is None else _read_bytes(options.max_memory))
    prefix = prefix_of(options, task)
    if budget.is_lowered and not options.quiet:
        say(f"knighttour: counting within {budget}")
    with Meter(not options.quiet) as meter:
        watch = new_watch(None, options.timeout, meter.search)
        total = count_task(task, budget, options.limit, watch, options.distinct, prefix)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    print(total, flush=True)
    if not options.quiet:
        at_least = "; at least that many" * (total == options.limit)
        words = counted_words(task, options.distinct, bool(prefix))
        say(f"{words}{at_least} ({duration(time.perf_counter() - began)})")
    return 0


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
