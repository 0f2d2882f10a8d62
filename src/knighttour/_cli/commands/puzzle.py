"""`knighttour puzzle`."""

from __future__ import annotations

import sys

from ..._counting.puzzles import DIFFICULTIES, make_puzzle
from ..._errors import InputError, NoTourError
from ..._io import write
from ..._io.write import boards
from ..._io.write.look import PLAIN
from ..._model.notation import check_choice
from ..._model.options import new_watch
from ..._system.files import check_writable, file_name, write_whole
from ..arguments import Parser, seed_of, task_of
from ..console import Meter, board_words, emit, is_terminal, leaving_tidily, on_board, say
from ..output import save

_EXAMPLES = """\
  knighttour puzzle 8
  knighttour puzzle 10 --difficulty hard --seed monday -o puzzle.svg --solution answer.svg
  knighttour puzzle --board cross.txt --closed"""


def parser() -> Parser:
    parser = Parser(
        "puzzle", "Make clues that allow exactly one tour.", _EXAMPLES, "SIZE|--board FILE"
    )
    parser.add_task(with_ends=False)
    parser.option(
        "--difficulty",
        "D",
        f"{', '.join(DIFFICULTIES)} (default: medium)",
        DIFFICULTIES,
        default="medium",
    )
    parser.option("--seed", "S", "a number or any text; each gives another puzzle", type=seed_of)
    parser.option(
        "--format",
        "F",
        f"{', '.join(boards.FORMATS)} (default: by suffix, or grid)",
        boards.FORMATS,
    )
    parser.option("-o --output", "FILE", "write the puzzle to this file")
    parser.option("--solution", "FILE", "and its tour to this one, in the format of its suffix")
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(arguments)
    task, output = task_of(options), None if options.output == "-" else options.output
    format = options.format or ("grid" if output is None else write.format_of(output))
    check_choice(format, boards.FORMATS, "format for a board")
    if format == "png" and output is None and is_terminal(sys.stdout):
        raise InputError("png is not text; save it with -o FILE")
    for name in output, options.solution:
        if name is not None:
            check_writable(file_name(name))
    solution_format = options.solution and write.format_of(options.solution)
    with Meter(not options.quiet) as meter:
        try:
            watch = new_watch(None, options.timeout, lambda _: meter.show("thinning out the clues"))
            tour = make_puzzle(task, options.difficulty, options.seed, watch)
        except NoTourError as error:
            raise on_board(error, task.board) from None
    drawn = [boards.write_board(tour.board, format)]
    if options.solution:
        save(tour, solution_format, PLAIN, options.solution, options.quiet)
    if output is None:
        emit(drawn)
    else:
        with leaving_tidily():
            write_whole(output, drawn)
    if not options.quiet:
        say(f"{board_words(tour.board)}: {options.difficulty}, with one solution")
    return 0
