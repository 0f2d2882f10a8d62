"""`knighttour draw`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice

from ..._errors import InputError, KnightTourError, plural
from ..._io import write
from ..._io.read.tours.verdict import Verdict
from ..._model import transforms
from ..._model.notation import check_choice
from ..._model.walk import Walk
from ..._tour import tour_of
from ..arguments import Parser
from ..console import say, tour_words
from ..destination import add_destination, check_not_shown, destination_of, look_of
from ..output import deliver, deliver_pieces
from ..reading import add_reading, board_given, reader_of, size_last

_EXAMPLES = """\
  knighttour draw homework.txt -o homework.png
  knighttour draw tour.svg --format moves
  knighttour draw tour.json --transform quarter-turn --reverse --line-only -o line.pdf
  knighttour list 5 | knighttour draw - --nth 100"""


def parser() -> Parser:
    parser = Parser("draw", "Print, draw or convert a tour that is in a file.", _EXAMPLES, "FILE|-")
    parser.option("file", "FILE", "anything that verify reads", nargs="?")
    add_reading(parser)
    parser.option("--nth", "N", "which of the file's tours, from 1", type=int)
    motions = transforms.MOTIONS
    parser.option("--transform", "T", ", ".join(motions), motions, action="append", default=[])
    parser.flag("--reverse", help="from its end to its start")
    parser.option("--start-at", "SQ", "number a closed tour from this square")
    parser.flag("--canonical", help="the form that all its turns, mirrors and directions share")
    add_destination(parser)
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(size_last(arguments))
    output, format = destination_of(options)
    check_choice(format, write.FORMATS, "format")
    check_not_shown(format, output)
    verdicts = _chosen(reader_of(options, board_given(options))(_file(options)), options.nth)
    first, *second = islice(verdicts, 2)
    tour = _changed(first, options)
    look = look_of(options, tour.board)
    write.check_look(format, look, tour.board)
    if not second:
        deliver(tour, format, look, output, options.quiet)
    elif format in write.TEXT and not look.given:
        others = (_changed(verdict, options) for verdict in chain(second, verdicts))
        deliver_pieces(write.write_several(chain([tour], others), format, output is None), output)
    else:
        raise InputError(
            f"the file holds more than one tour, the second from line {second[0].line}; "
            "choose one with --nth"
        )
    if not options.quiet:
        what = "several tours" if second else tour_words(tour)
        say(f"read as {first.words}; {what}" + (f"; saved as {format}" if output else ""))
    return 0


def _file(options: Namespace) -> str:
    """An option that takes several words swallows a name that follows it."""
    swallowed = [
        words for words in (options.color, options.window, options.holes) if words and words[1:]
    ]
    if options.file is None and not swallowed:
        raise InputError("name a file with a tour, or - for standard input")
    return str(swallowed[0].pop() if options.file is None else options.file)


def _chosen(verdicts: Iterator[Verdict], nth: int | None) -> Iterator[Verdict]:
    if nth is None:
        return verdicts
    if nth < 1:
        raise InputError(f"--nth counts from 1, so it cannot be {nth}")
    for count, verdict in enumerate(verdicts, 1):
        if count == nth:
            return iter([verdict])
    if count == 1 and isinstance(verdict.outcome, InputError):
        raise verdict.outcome
    raise InputError(f"--nth is {nth:,}, but the file holds {plural(count, 'tour')}")


def _changed(verdict: Verdict, options: Namespace) -> Walk:
    if isinstance(tour := verdict.outcome, KnightTourError):
        raise tour
    for name in options.transform:
        tour = transforms.transformed(tour, name)
    if options.reverse:
        tour = transforms.backwards(tour)
    if options.start_at is not None:
        tour = transforms.starting_at(tour, tour_of(tour).index(options.start_at))
    return transforms.canonical(tour) if options.canonical else tour
