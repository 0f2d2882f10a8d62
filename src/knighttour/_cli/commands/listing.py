"""`knighttour list`."""

from __future__ import annotations

import sys

from ... import _formats
from ..._notation import check_choice, whole_number
from ..._solver.options import new_watch
from ..._solver.tours import list_task
from ..arguments import Parser, number, task_of
from ..console import Meter, plural, say
from .count import counted_words

_EXAMPLES = """\
  knighttour list 5 --start a1
  knighttour list 8 --limit 10 --format moves
  knighttour list 6 --closed --format json     one object a line"""


def run(arguments: list[str]) -> int:
    description = "Print every tour once: by start, row by row, then in the order of moves."
    parser = Parser("list", description, _EXAMPLES, "SIZE|--board FILE")
    parser.add_task()
    parser.add_order()
    parser.option("--limit", "N", "stop after this many", type=number)
    parser.option("--format", "F", f"{', '.join(_formats.TEXT)} (default: grid)", default="grid")
    options = parser.read(arguments)
    check_choice(options.format, _formats.TEXT, "format for a list")
    limit = None if options.limit is None else whole_number(options.limit, "the limit", 0)
    task, listed, out = task_of(options), 0, sys.stdout.buffer

    def report(_: object) -> None:
        out.flush()  # so that a reader need not wait for a buffer's worth of slow tours
        meter.show(f"{plural(listed, 'tour')} so far")

    with Meter(not options.quiet and not sys.stdout.isatty()) as meter:
        found = list_task(task, options.order, new_watch(None, options.timeout, report))
        while listed != limit and (tour := next(found, None)) is not None:
            if listed and options.format in ("grid", "csv"):
                out.write(b"\n")
            out.writelines(_formats.write(tour, options.format))
            listed += 1
    out.flush()
    if not options.quiet:
        say(f"{counted_words(task)}; {listed:,} listed{', the limit' * (listed == limit)}")
    return 0
