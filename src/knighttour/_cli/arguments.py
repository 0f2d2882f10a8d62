"""The options that commands share, declared once."""

from __future__ import annotations

import argparse
import os
import re

from .. import __version__
from .._api.prefix import prefix_for
from .._api.rules import options_for
from .._engines.aims import MEASURES
from .._errors import InputError, plural
from .._model.geometry import WRAPS, Geometry
from .._model.geometry.piece import PIECES, spelling_of
from .._model.geometry.symmetry import SYMMETRIES
from .._model.notation import read_given, read_leaps, read_size
from .._model.options import METHODS, TIES, Options
from .._model.shape import Shape, read_shape
from .._model.task import Task, read_task
from .console import about_the_input, input_file, meant, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn

    from .._engines.finishing import Prefix
    from .._model.geometry import Given

_SIZE = r"\d+([x×]\d+)?"


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, examples: str, usage: str) -> None:
        super().__init__(
            prog=f"knighttour {command}".strip(),
            usage=f"%(prog)s {usage} [options]",
            description=description,
            epilog=f"examples:\n{examples}",
            # With a width given, argparse need not import shutil to ask the terminal.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=88),
            allow_abbrev=False,
        )
        self.offers: dict[str, Iterable[str]] = {}
        # So that "-3x4" and "-1,0" are values that get a clear refusal, not unknown flags.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{' '.join(message.split())} (see {self.prog} --help)")

    def flag(self, *names: str, action: str = "store_true", **settings: Any) -> None:
        self.add_argument(*names, action=action, **settings)

    def option(
        self, names: str, value: str, help: str, offers: Iterable[str] = (), **settings: Any
    ) -> None:
        """`offers` are the values that the shell may complete."""
        action = self.add_argument(*names.split(), metavar=value, help=help, **settings)
        self.offers[action.dest] = offers

    def add_shape(self, several: bool = False) -> None:
        many: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []} if several else {}
        drawn = "a drawn board: . a square, # a hole, a number a clue"
        self.option("--board", "FILE", drawn, **many)
        self.set_defaults(mask=None, invert=False)
        if not several:
            self.option("--mask", "FILE", "a picture or npy, scaled to SIZE: light is a square")
            self.flag("--invert", help="the mask's dark pixels are the squares")
        self.option("--holes", "SQ", "squares to leave out", nargs="+", action="extend", default=[])
        self.add_marks_and_moves()

    def add_marks_and_moves(self) -> None:
        self.option("--hole-mark", "C", "the mark for holes in the file, if it is not #")
        self.option(
            "--leaper",
            "P,Q",
            f"another piece: its move's lengths, several like 0,3+2,2, or {', '.join(PIECES)}",
            PIECES,
            action="append",
        )
        self.option("--wrap", "W", f"join the board's edges: {', '.join(WRAPS)}", WRAPS)
        self.option("--layers", "K", "a box of so many layers; a square is layer,row,col")

    def add_task(self, with_ends: bool = True) -> None:
        self.option("size", "SIZE", "rows x columns: 8, 5x6 or 5 6", nargs="*")
        self.set_defaults(start=None, end=None, symmetry=None)
        if with_ends:
            self.add_start()
            self.option("--end", "SQ", "the last square")
            self.option(
                "--symmetry", "S", f"{', '.join(SYMMETRIES)}: it keeps the tour's moves", SYMMETRIES
            )
        self.flag("--closed", help="end a move from the start")
        self.add_shape()
        self.option("--timeout", "S", "give up after this many seconds", type=float)

    def add_start(self) -> None:
        self.option("--start", "SQ", "the first square: row,col from 0,0 at top left, or a1")

    def add_prefix(self) -> None:
        self.option("--prefix", "MOVES", 'the first squares, like "a1 b3 c5"; or a file with them')

    def add_search(self, method: str | None = "auto") -> None:
        self.option(
            "--method", "M", f"{', '.join(METHODS)} (default: auto)", METHODS, default=method
        )
        self.option(
            "--ties",
            "T",
            f"of Warnsdorff's rule: {', '.join(TIES)} (default: edge)",
            TIES,
            default="edge",
        )
        self.add_order()
        self.option(
            "--seed", "N", "pick a different tour; for random and uniform, any text", type=seed_of
        )
        self.option("--max-nodes", "N", "give up after placing this many squares", type=number)

    def add_aims(self) -> None:
        self.flag("--longest", help="the longest path or loop that is found; it may skip squares")
        self.option("--fewest", "M", "the best tour that is found, by crossings or turns", MEASURES)
        self.flag("--uncrossed", help="the longest path or loop that is found with no crossing")

    def add_order(self) -> None:
        self.option(
            "--order", "MOVES", 'the move order: wirth, or like "2,1 1,2 -1,2 ..."', ["wirth"]
        )

    def read(self, arguments: list[str]) -> argparse.Namespace:
        self.flag("-q", "--quiet", help="no summary line or progress")
        self.add_argument("--version", action="version", version=f"knighttour {__version__}")
        if "_ARGCOMPLETE" in os.environ:
            from .completion import complete

            complete(self, self.offers)
        self._check_squares(arguments)
        # argparse takes "--" for the end of the options even as a value; a mark is stripped later.
        joined = "\0".join(arguments) + "\0"
        joined = re.sub(r"--hole-mark[=\0](-+)\0", "--hole-mark= \\1\0", joined)
        options, extra = self.parse_known_args(joined.split("\0")[:-1] if arguments else [])
        # A size may come in two words, before or after the flags.
        if isinstance(getattr(options, "size", None), list):
            colours = getattr(options, "color", None) or []
            while colours[1:] and re.fullmatch(_SIZE, colours[-1]):
                extra.insert(0, colours.pop())
            options.size += [word for word in extra if word[:1].isdigit()]
            extra = [word for word in extra if not word[:1].isdigit()]
        if extra:
            flags = [flag for flag in self._option_string_actions if flag.startswith("--")]
            self.error(f"unknown argument {extra[0]!r}{meant(extra[0].partition('=')[0], flags)}")
        about_the_input[:] = _about_leapers(options.leaper) if options.leaper else []
        return options

    def _check_squares(self, arguments: list[str]) -> None:
        """Else half of a square would be taken for the size."""
        for flag, row, col in zip(arguments, arguments[1:], arguments[2:], strict=False):
            if flag in ("--start", "--end", "--holes", "--leaper") and re.fullmatch(
                r"\d+,? \d+", f"{row} {col}"
            ):
                what = "leaper" if flag == "--leaper" else "square"
                self.error(f"a {what} is one word; did you mean {flag} {row.rstrip(',')},{col}?")


def number(text: str) -> int:
    """A whole number, which may be written like 1e6."""
    if "e" in text.lower() and float(text).is_integer():
        return int(float(text))
    return int(text)


def seed_of(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text


def geometry_given(options: argparse.Namespace) -> Given:
    return read_given(options.leaper and options.leaper[-1], options.wrap, options.layers)


def _about_leapers(words: list[str]) -> list[str]:
    """A later one replaces an earlier, even if that is none."""
    try:
        leaps = tuple(sorted({leap for word in words for leap in read_leaps(word)}))
        if leaps == read_leaps(words[-1]):
            return []
    except InputError:
        return []
    return [f"only the last --leaper counts; to have all, say --leaper {spelling_of(leaps)}"]


def board_of(options: argparse.Namespace, size: str | None) -> Shape | None:
    """The board that the size, `--board`, `--holes` and the geometry describe, if one is given."""
    given = geometry_given(options)
    if options.mask is not None:
        return _masked(options, size, Geometry(**given))
    if options.invert:
        raise InputError("--invert is for --mask")
    if options.board is None:
        if size is None and options.holes:
            raise InputError("--holes needs the board's size too")
        return (
            None
            if size is None
            else read_shape(*read_size(size), options.holes, None, Geometry(**given))
        )
    return drawn_board(text_in(options.board), options, size)


def text_in(name: str) -> str:
    from .._io.read.text.decoding import decode
    from .._io.read.text.source import FREE_FORM_BYTES, opened

    with opened(input_file(name)) as source:
        return decode(source.whole(FREE_FORM_BYTES))


def drawn_board(text: str, options: argparse.Namespace, size: str | None = None) -> Shape:
    from .._io.read.board.puzzle import check_not_inverted, read_puzzle

    given = geometry_given(options)
    board = read_puzzle(text, options.hole_mark, given)
    if options.hole_mark is None:
        check_not_inverted(board)
    if size is not None and read_size(size) != (board.height, board.cols):
        raise InputError(f"the size is given as {size}, but the file is {board.size}")
    return read_puzzle(text, options.hole_mark, given, options.holes) if options.holes else board


def _masked(options: argparse.Namespace, size: str | None, geometry: Geometry) -> Shape:
    from .._io.read.board.mask import holes_beside, looks_inside_out, read_floor

    if options.board is not None:
        raise InputError("--mask cannot be given with --board")
    floor = read_floor(input_file(options.mask), size, options.invert)
    rows, cols = floor.shape
    board = read_shape(rows, cols, holes_beside(floor, options.holes, geometry), None, geometry)
    if not options.quiet:
        words = f"read the mask as {board.size}, with {plural(board.squares, 'square')}"
        if looks_inside_out(floor):
            words += f"; if that is inside out, {'drop' if options.invert else 'add'} --invert"
        say(words)
    return board


def task_of(options: argparse.Namespace, default_size: str | None = None) -> Task:
    size = " ".join(options.size) if options.size else None
    if not (size or options.board) and re.fullmatch(_SIZE, "".join(options.holes[-1:])):
        size = options.holes.pop()  # no square is written like that
    board = board_of(options, size or (None if options.board or options.mask else default_size))
    if board is None:
        raise InputError("give a size, such as 8 or 5x6, or --board FILE or --mask FILE")
    task = read_task(board, options.start, options.end, options.closed)
    if options.symmetry is None:
        return task
    from .._proofs.symmetry import read_symmetry

    return read_symmetry(task, options.symmetry)


def prefix_of(options: argparse.Namespace, task: Task) -> Prefix | None:
    if options.prefix is None:
        return None
    from .._io.read.text.tokens import read_hole_mark

    return prefix_for(task, input_file(options.prefix), read_hole_mark(options.hole_mark))


def names_a_rule(word: str) -> bool:
    return ":" in word or word.endswith(".py")


def name_or_rule(word: str) -> Any:
    if not names_a_rule(word):
        return word
    from .rules import load_rule

    return load_rule(word)


def options_of(given: argparse.Namespace, task: Task) -> Options:
    method, ties = name_or_rule(given.method), name_or_rule(given.ties)
    return options_for(task, method, ties, given.seed, given.order)
