"""`knighttour verify`."""

from __future__ import annotations

import json

from ..._checks import require_closed
from ..._errors import InvalidTourError
from ..._formats.text import json_with_path
from ..._notation import check_choice
from ..._parsing.decoding import FILE_BYTES
from ..._readers.load import read_tour
from ..arguments import Parser, board_of
from ..console import emit, plural, read_input, say, tour_words

_EXAMPLES = """\
  knighttour verify homework.txt
  ./my-program | knighttour verify - --size 8 --closed
  knighttour verify shaped.txt --hole-mark=-"""


def run(arguments: list[str]) -> int:
    parser = Parser("verify", "Check a tour, and name its first wrong step.", _EXAMPLES, "FILE|-")
    parser.option("file", "FILE", "a grid, chess names, pairs, or any file that knighttour wrote")
    parser.option("--size", "SIZE", "the board, if the file does not show it", nargs="+")
    parser.flag("--closed", help="the tour must be closed")
    parser.add_shape()
    parser.option("--format", "F", "text (default) or json", default="text")
    options = parser.read(_file_first(arguments))
    check_choice(options.format, ("text", "json"), "format")
    board = board_of(options, " ".join(options.size) if options.size else None)
    try:
        tour, reading = read_tour(read_input(options.file, FILE_BYTES), board, options.hole_mark)
        if options.closed:
            require_closed(tour)
    except InvalidTourError as error:
        verdict = {"valid": False, "step": error.step, "reason": str(error)}
        print(json.dumps(verdict) if options.format == "json" else f"invalid: {error}")
        if not options.quiet:
            say(
                f"knighttour: {error}"
                if options.format == "json"
                else f"wrong at step {error.step}"
            )
        return 1
    if options.format == "json":
        head = {"valid": True, "rows": tour.rows, "cols": tour.cols, "closed": tour.closed}
        emit(json_with_path(json.dumps(head), tour))
    else:
        kind = "a closed" if tour.closed else "an open"
        print(f"valid: {kind} tour of {plural(len(tour), 'square')}", flush=True)
    if not options.quiet:
        say(f"read as {reading}; {tour_words(tour)}")
    return 0


def _file_first(arguments: list[str]) -> list[str]:
    """`--size` takes one word or two, so it would swallow a file name that follows it."""
    if "--size" not in arguments[:-2]:
        return arguments
    first = arguments.index("--size")
    stop = first + (3 if arguments[first + 1].isdigit() and arguments[first + 2].isdigit() else 2)
    return arguments[:first] + arguments[stop:] + arguments[first:stop]
