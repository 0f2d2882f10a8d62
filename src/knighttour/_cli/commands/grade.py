"""`knighttour grade`."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from ..._counting.puzzles import grade_of
from ..._errors import InputError, KnightTourError, printable
from ..._io.read.text.decoding import clean
from ..._model.options import new_watch
from ..._model.shape import Shape
from ..._model.task import read_task
from ..arguments import Parser, drawn_board, text_in
from ..console import EXIT_CODES, Meter, unless_unread
from ..reading import files_in

_DESCRIPTION = "Say whether a drawn puzzle is easy, medium or hard, or why it has no grade."
_EXAMPLES = """\
  knighttour grade sunday.txt
  knighttour grade puzzles/ --timeout 10
  knighttour puzzle 6 --count 3 | knighttour grade -"""


def parser() -> Parser:
    parser = Parser("grade", _DESCRIPTION, _EXAMPLES, "FILE...|FOLDER|-")
    parser.option("files", "FILE", "drawn boards: . a square, # a hole, a number a clue", nargs="+")
    parser.add_marks_and_moves()
    parser.option("--timeout", "S", "give up on a puzzle after this many seconds", type=float)
    parser.set_defaults(holes=[])
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(arguments)
    new_watch(None, options.timeout)  # which refuses a bad one
    puzzles = _puzzles(options)
    ahead, code = list(islice(puzzles, 2)), 0
    if len(ahead) == 1 and options.files == [ahead[0][0]]:
        print(_grade(ahead[0][1], options))
        return code
    for name, board in chain(ahead, puzzles):
        try:
            words = _grade(board, options)
        except KnightTourError as error:
            words, code = str(error), max(code, EXIT_CODES[type(error)])
        with unless_unread():
            print(printable(f"{name}: {words}"))
            sys.stdout.flush()
    return code


def _puzzles(options: Namespace) -> Iterator[tuple[str, Shape | InputError]]:
    for name in files_in(options.files):
        try:
            boards = _boards(text_in(name), options)
        except InputError as error:
            yield name, error
            continue
        for number, board in enumerate(boards, 1):
            yield (f"{name}, puzzle {number}" if boards[1:] else name), board


def _boards(text: str, options: Namespace) -> list[Shape]:
    """Several only as `puzzle --count` prints them: alike, and two empty lines apart."""
    if (parts := re.split(r"\n{3,}", clean(text).strip("\n")))[1:]:
        with suppress(InputError):
            boards = [drawn_board(part, options) for part in parts]
            is_alike = len({(board.sides, board.geometry) for board in boards}) == 1
            if is_alike and all(board.clues and board.rows > 1 for board in boards):
                return boards
    return [drawn_board(text, options)]


def _grade(board: Shape | InputError, options: Namespace) -> str:
    if isinstance(board, InputError):
        raise board
    with Meter(not options.quiet) as meter:
        task = read_task(board, None, None, False)
        return grade_of(task, new_watch(None, options.timeout, meter.search))
