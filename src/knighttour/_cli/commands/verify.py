"""`knighttour verify`."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from ..._errors import InputError, InvalidTourError, KnightTourError, plural, printable
from ..._io.checks import Extent, require_closed, require_ends
from ..._io.read.text.tokens import read_hole_mark
from ..._io.read.tour_file import read_tours
from ..._io.read.tours.verdict import Verdict
from ..._io.write.text import json_with_path
from ..._model import measures
from ..._model.geometry.piece import KNIGHT, name_of
from ..._model.notation import box_coordinates, check_choice, coordinates
from ..._model.shape import Shape
from ..._model.walk import Walk
from ..arguments import Parser, board_of, geometry_given
from ..console import board_words, emit, input_file, path_words, say, tour_words, unless_unread

_EXAMPLES = """\
  knighttour verify homework.txt
  knighttour verify class/*.txt --size 8 --start a1
  ./my-program | knighttour verify - --size 8 --closed
  knighttour verify shaped.txt --hole-mark=-"""

_FORMATS = "text", "json"
_VALID, _WRONG, _UNREADABLE = range(3)  # also the exit codes
_WORDS = "valid", "invalid", "unreadable"


def parser() -> Parser:
    parser = Parser("verify", "Check tours, and name the first wrong step.", _EXAMPLES, "FILE...|-")
    parser.option("files", "FILE", "grids, chess names, pairs, or what knighttour wrote", nargs="+")
    parser.option("--size", "SIZE", "the board, if the file does not show it", nargs="+")
    parser.option("--start", "SQ", "the tour must start here")
    parser.option("--end", "SQ", "the tour must end here")
    parser.flag("--closed", help="the tour must be closed")
    parser.flag("--partial", help="it may skip squares")
    parser.add_shape()
    parser.flag("--describe", help="also give its crossings, turns, symmetries and magic")
    parser.option("--format", "F", "text (default) or json", _FORMATS, default="text")
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(_file_first(arguments))
    check_choice(options.format, _FORMATS, "format")
    verdicts = _verdicts(options)
    ahead = list(islice(verdicts, 2))
    if len(ahead) == 1:
        return _report_one(ahead[0][1], options)
    totals = Counter[int]()
    for name, verdict in chain(ahead, verdicts):
        totals[_code(verdict)] += 1
        with unless_unread():
            _print(verdict, options, name)
    with unless_unread():
        sys.stdout.flush()
    if not options.quiet:
        say(", ".join(f"{totals[code]:,} {word}" for code, word in enumerate(_WORDS)))
    return max(code for code, count in totals.items() if count)


def _verdicts(options: Namespace) -> Iterator[tuple[str, Verdict]]:
    board = board_of(options, " ".join(options.size) if options.size else None)
    mark = read_hole_mark(options.hole_mark)
    extent = Extent.PART if options.partial else Extent.WHOLE
    wanted = (board.geometry.unusual() if board else {}) | geometry_given(options)
    for what, square in ("the start", options.start), ("the end", options.end):
        if square is not None:  # refuse a bad one before any file is read
            _check_square(square, what, board)
    for name in options.files:
        for verdict in read_tours(input_file(name), board, mark, wanted, extent):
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


def _code(verdict: Verdict) -> int:
    if isinstance(verdict.outcome, Walk):
        return _VALID
    return _WRONG if isinstance(verdict.outcome, InvalidTourError) else _UNREADABLE


def _report_one(verdict: Verdict, options: Namespace) -> int:
    outcome = verdict.outcome
    if isinstance(outcome, KnightTourError) and not isinstance(outcome, InvalidTourError):
        raise outcome
    with unless_unread():
        _print(verdict, options, None)
        sys.stdout.flush()
    if options.quiet:
        return _code(verdict)
    if isinstance(outcome, Walk):
        say(f"read as {verdict.words}; {tour_words(outcome)}")
    elif options.format == "json":
        say(f"knighttour: {outcome}")
    else:
        say(f"wrong after {plural(outcome.step - 1, 'square')}")
    return _code(verdict)


def _print(verdict: Verdict, options: Namespace, name: str | None) -> None:
    outcome = verdict.outcome
    if options.format == "json":
        head: dict[str, object] = {} if name is None else {"file": name}
        if isinstance(outcome, Walk):
            head |= {"valid": True, "rows": outcome.board.height, "cols": outcome.cols}
            head["closed"] = outcome.closed
            head |= outcome.board.geometry.arguments()
            if outcome.skips:
                head["skipped"] = outcome.board.squares - len(outcome)
            emit(json_with_path(json.dumps(head | _measured(outcome, options)), outcome))
        elif isinstance(outcome, InvalidTourError):
            print(
                json.dumps({**head, "valid": False, "step": outcome.step, "reason": str(outcome)})
            )
        else:
            print(json.dumps({**head, "valid": None, "reason": str(outcome)}))
        sys.stdout.flush()
        return
    if isinstance(outcome, Walk):
        kind = "a closed" if outcome.closed else "an open"
        if outcome.board.leaper != KNIGHT:
            kind += f" {name_of(outcome.board.leaper)}'s"
        what = path_words(outcome) if outcome.skips else f"tour of {plural(len(outcome), 'square')}"
        words = f"valid: {kind} {what}"
        if measured := _measured(outcome, options):
            words += _described(**measured)
        if name is not None:
            words += f"; {board_words(outcome.board)}, read as {verdict.words}"
    else:
        words = f"{_WORDS[_code(verdict)]}: {outcome}"
    print(printable(words if name is None else f"{name}:{verdict.line}: {words}"))


def _measured(tour: Walk, options: Namespace) -> dict[str, Any]:
    if not options.describe:
        return {}
    return {
        "crossings": measures.crossings(tour),
        "turns": measures.turns(tour),
        "symmetries": sorted(measures.symmetries(tour)),
        "magic": measures.magic(tour),
    }


def _described(crossings: int, turns: int, symmetries: list[str], magic: bool) -> str:
    return (
        f"; crossings: {crossings}; turns: {turns}; symmetries: {', '.join(symmetries) or 'none'}; "
        f"magic: {'yes' if magic else 'no'}"
    )


def _file_first(arguments: list[str]) -> list[str]:
    """`--size` takes one word or two, so it would swallow a file name that follows it."""
    if "--size" not in arguments[:-2]:
        return arguments
    first = arguments.index("--size")
    stop = first + (3 if arguments[first + 1].isdigit() and arguments[first + 2].isdigit() else 2)
    return arguments[:first] + arguments[stop:] + arguments[first:stop]
