"""`knighttour verify`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..._errors import InputError, InvalidTourError, KnightTourError, plural, printable
from ..._io.checks import require_closed, require_ends
from ..._io.read.tours.verdict import Verdict
from ..._model.notation import box_coordinates, check_choice, coordinates
from ..._model.shape import Shape
from ..._model.transforms import fingerprint
from ..._model.walk import Walk
from ..arguments import Parser
from ..console import say, tour_words, unless_unread
from ..reading import add_reading, board_given, files_in, reader_of, size_last
from ..verdicts import FORMATS, WORDS, Report, code_of

_DESCRIPTION = "Check tours, and name the first wrong step."
_EXAMPLES = """\
  knighttour verify homework.txt
  knighttour verify class/*.txt --size 8 --start a1
  knighttour verify class/ --copies --format csv > marks.csv
  ./my-program | knighttour verify - --size 8 --closed
  knighttour verify shaped.txt --hole-mark=-"""


def parser() -> Parser:
    parser = Parser("verify", _DESCRIPTION, _EXAMPLES, "FILE...|FOLDER|-")
    parser.option("files", "FILE", "grids, chess names, pairs, or what knighttour wrote", nargs="+")
    add_reading(parser)
    parser.option("--start", "SQ", "the tour must start here")
    parser.option("--end", "SQ", "the tour must end here")
    parser.flag("--closed", help="the tour must be closed")
    parser.flag("--describe", help="also give its crossings, turns, symmetries and magic")
    parser.flag("--copies", help="name the tours that differ only by symmetry or direction")
    parser.option("--format", "F", "text (default), json or csv", FORMATS, default="text")
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(size_last(arguments))
    check_choice(options.format, FORMATS, "format")
    report, verdicts = Report(options.format, options.describe, options.copies), _verdicts(options)
    ahead = list(islice(verdicts, 2))
    if ahead[1:] or options.format == "csv" or any(map(os.path.isdir, options.files)):
        return _report_all(chain(ahead, verdicts), report, options)
    return _report_one(ahead[0][1], report, options)


def _verdicts(options: Namespace) -> Iterator[tuple[str, Verdict]]:
    board = board_given(options)
    read = reader_of(options, board)
    for what, square in ("the start", options.start), ("the end", options.end):
        if square is not None:  # refuse a bad one before any file is read
            _check_square(square, what, board)
    for name in files_in(options.files):
        for verdict in read(name):
            if isinstance(verdict.outcome, Walk):
                try:
                    require_ends(verdict.outcome, options.start, options.end)
                    if options.closed:
                        require_closed(verdict.outcome)
                except (InvalidTourError, InputError) as error:
                    verdict = verdict._replace(outcome=error)
            yield name, verdict


def _check_square(square: str, what: str, board: Shape | None) -> None:
    if square.count(",") == 2 and not (board and board.geometry.layers):  # the file may be a box
        box_coordinates(square, what)
    elif board:
        board.read_visited(square, what)
    else:
        coordinates(square, 0, what)


def _report_all(verdicts: Iterable[tuple[str, Verdict]], report: Report, options: Namespace) -> int:
    totals, alike = Counter[int](), defaultdict[bytes, list[str]](list)
    for name, verdict in verdicts:
        totals[code_of(verdict)] += 1
        places = []
        if options.copies and isinstance(verdict.outcome, Walk):
            places = alike[fingerprint(verdict.outcome)]
        with unless_unread():
            report.add(verdict, name, places[0] if places else None)
        places.append(f"{name}:{verdict.line}")
    copies = [places for places in alike.values() if places[1:]]
    with unless_unread():
        for places in copies if options.format == "text" else ():
            print(printable(f"copies: {', '.join(places)}"))
        sys.stdout.flush()
    if not options.quiet:
        words = ", ".join(f"{totals[code]:,} {word}" for code, word in enumerate(WORDS))
        say(words + f"; {plural(len(copies), 'set')} of copies" * options.copies)
    return max(code for code, count in totals.items() if count)


def _report_one(verdict: Verdict, report: Report, options: Namespace) -> int:
    outcome = verdict.outcome
    if isinstance(outcome, KnightTourError) and not isinstance(outcome, InvalidTourError):
        raise outcome
    with unless_unread():
        report.add(verdict, None)
        sys.stdout.flush()
    if options.quiet:
        return code_of(verdict)
    if isinstance(outcome, Walk):
        say(f"read as {verdict.words}; {tour_words(outcome)}")
    elif options.format == "json":
        say(f"knighttour: {outcome}")
    else:
        say(f"wrong after {plural(outcome.step - 1, 'square')}")
    return code_of(verdict)
