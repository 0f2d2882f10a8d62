"""`knighttour list`."""

from __future__ import annotations

import sys

from ..._engines.listing import list_task
from ..._errors import InputError, plural
from ..._io import write
from ..._model.notation import check_choice, whole_number
from ..._model.options import new_watch
from ..._model.shape import Shape
from ..._model.walk import Walk
from ..arguments import Parser, number, prefix_of, task_of
from ..console import Meter, is_terminal, say
from .count import counted_words

_EXAMPLES = """\
  knighttour list 5 --start a1
  knighttour list 8 --limit 10 --format moves
  knighttour list 6 --closed --format json     one object a line"""

_NAMED_SQUARES = 1024  # up to here, a table of names is the quickest way to write moves


def run(arguments: list[str]) -> int:
    description = "Print every tour once: by start, row by row, then in the order of moves."
    parser = Parser("list", description, _EXAMPLES, "SIZE|--board FILE")
    parser.add_task()
    parser.add_prefix()
    parser.add_order()
    parser.flag("--unordered", help="in whatever order is fastest")
    parser.option("--limit", "N", "stop after this many", type=number)
    parser.option(
        "--format",
        "F",
        f"{', '.join(write.TEXT)} (default: grid)",
        write.TEXT,
        default="grid",
    )
    options = parser.read(arguments)
    check_choice(options.format, write.TEXT, "format for a list")
    if options.unordered and options.order is not None:
        raise InputError("--order cannot be given with --unordered")
    limit = None if options.limit is None else whole_number(options.limit, "the limit", 0)
    task, listed, out = task_of(options), 0, sys.stdout.buffer

    prefix = prefix_of(options, task)

    def report(_: object) -> None:
        out.flush()  # so that a reader need not wait for a buffer's worth of slow tours
        meter.show(f"{plural(listed, 'tour')} so far")

    with Meter(not options.quiet and not is_terminal(sys.stdout)) as meter:
        watch = new_watch(None, options.timeout, report)
        batches, board = (
            list_task(task, options.order, watch, not options.unordered, prefix),
            task.board,
        )
        names = _names(board) if options.format == "moves" and board.area <= _NAMED_SQUARES else []
        while listed != limit and (batch := next(batches, None)) is not None:
            count = len(batch) if limit is None else min(len(batch), limit - listed)
            if names:
                out.write(batch.lines(names, count))
            for place, route in enumerate([] if names else batch.routes()[:count], listed):
                if place:
                    out.write(write.between_tours(options.format))
                out.writelines(write.write_bare(Walk(board, route, watch.stats()), options.format))
            listed += count
    out.flush()
    if not options.quiet:
        words = counted_words(task, has_prefix=bool(prefix))
        say(f"{words}; {listed:,} listed{', the limit' * (listed == limit)}")
    return 0


def _names(board: Shape) -> list[bytes]:
    squares = (board.public(divmod(place, board.cols)) for place in range(board.area))
    return [f"{board.name(square)} ".encode() for square in squares]
