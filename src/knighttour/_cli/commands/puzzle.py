"""`knighttour puzzle`."""

from __future__ import annotations

from argparse import Namespace

from ..._counting.puzzles import DIFFICULTIES, make_puzzles
from ..._errors import InputError, NoTourError, plural
from ..._io import write
from ..._io.write import boards, booklet
from ..._io.write.look import PLAIN, Look
from ..._model.notation import check_choice
from ..._model.options import new_watch
from ..._model.task import Task
from ..._model.walk import Walk
from ..._system.files import check_writable, file_name
from ..arguments import Parser, seed_of, task_of
from ..console import Meter, board_words, on_board, say
from ..destination import add_destination, check_not_shown, destination_of, look_of
from ..output import deliver, deliver_pieces

_EXAMPLES = """\
  knighttour puzzle 8
  knighttour puzzle 10 --difficulty hard --seed monday -o puzzle.svg --solution answer.svg
  knighttour puzzle 6 --count 12 -o book.pdf
  knighttour puzzle --board cross.txt --closed"""


def parser() -> Parser:
    parser = Parser(
        "puzzle", "Make clues that allow exactly one tour.", _EXAMPLES, "SIZE|--board FILE"
    )
    parser.add_task(with_ends=False)
    parser.add_start()
    parser.option(
        "--difficulty",
        "D",
        f"{', '.join(DIFFICULTIES)} (default: medium)",
        DIFFICULTIES,
        default="medium",
    )
    parser.option("--seed", "S", "a number or any text; each gives another puzzle", type=seed_of)
    parser.option("--count", "N", "so many: as text, or as a booklet in pdf or tex", type=int)
    parser.flag("--no-solutions", help="leave them out of the booklet")
    parser.option("--solution", "FILE", "write the tour to this file, in the format of its suffix")
    add_destination(parser, boards.FORMATS)
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(arguments)
    task = task_of(options)
    (output, format), look = destination_of(options), look_of(options, task.board)
    check_choice(format, boards.FORMATS, "format for a board")
    check_not_shown(format, output)
    if options.no_solutions and (options.count is None or format not in booklet.FORMATS):
        raise InputError("--no-solutions is for a booklet: --count N with pdf or tex")
    if options.solution is not None:
        check_writable(file_name(options.solution))
    solution_format = options.solution and write.format_of(options.solution)
    # Where only one of the two is a picture, the look is for that one.
    solution_look = look if solution_format in write.DRAWN else PLAIN
    look = PLAIN if format == "grid" and solution_format in write.DRAWN else look
    make = _one if options.count is None else _several
    summary = make(task, options, (output, format, look), (solution_format, solution_look))
    if not options.quiet:
        say(summary)
    return 0


_Destination = tuple[str | None, str, Look]


def _one(task: Task, options: Namespace, puzzle: _Destination, solution: tuple[str, Look]) -> str:
    output, format, look = puzzle
    boards.check_board(task.board, format, look)
    if options.solution:
        write.check_look(*solution, task.board)
    (tour,) = _made(task, options, 1)
    drawn = boards.write_board(tour.board, format, look)
    if options.solution:
        deliver(tour, *solution, options.solution, options.quiet)
    deliver_pieces([drawn], output)
    return f"{board_words(tour.board)}: {options.difficulty}, with one solution"


def _several(task: Task, options: Namespace, book: _Destination, key: tuple[str, Look]) -> str:
    output, format, look = book
    if format == "grid":
        boards.check_board(task.board, format, look)
    else:
        booklet.check_booklet(task.board, format, look)
    if options.solution and key[0] not in write.TEXT:
        booklet.check_booklet(task.board, *key)
    tours = _made(task, options, options.count)
    puzzles = [(tour, options.difficulty) for tour in tours]
    if format == "grid":
        pages = boards.BETWEEN.join(boards.write_board(tour.board, format) for tour in tours)
    else:
        pages = booklet.write_booklet(
            puzzles, format, look, with_solutions=not options.no_solutions
        )
    if options.solution and key[0] in write.TEXT:
        deliver_pieces(write.write_several(tours, key[0]), options.solution)
    elif options.solution:
        deliver_pieces([booklet.write_booklet(puzzles, *key, with_clues=False)], options.solution)
    deliver_pieces([pages], output)
    made = plural(len(tours), f"{options.difficulty} puzzle")
    return f"{board_words(task.board)}: {made}, each with one solution"


def _made(task: Task, options: Namespace, count: int) -> list[Walk]:
    with Meter(not options.quiet) as meter:
        try:
            watch = new_watch(None, options.timeout, lambda _: meter.show("thinning out the clues"))
            return make_puzzles(task, options.difficulty, options.seed, watch, count)
        except NoTourError as error:
            raise on_board(error, task.board) from None
