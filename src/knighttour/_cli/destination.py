"""The options that say where a tour or a board goes, in which format and with which look."""

from __future__ import annotations

import re
import sys

from .._errors import InputError, shown
from .._io import write
from .._io.write.look import FLAGS, Look, read_look
from .console import is_terminal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Sequence

    from .._model.shape import Shape
    from .arguments import Parser


def add_destination(parser: Parser, formats: Sequence[str] = write.FORMATS) -> None:
    named = f"{', '.join(formats)} (default: by suffix, or grid)"
    parser.option("--format", "F", named, formats, type=write.named)
    parser.option("-o --output", "FILE", "write to this file")
    parser.option("--window", "R0:R1,C0:C1", "only these rows and columns", nargs="+")
    parser.option("--pixels", "N", "the picture's longer side, at 96 to the inch", type=int)
    parser.flag("--black-and-white", help="draw for print")
    parser.option(
        "--color", "C", "the line's CSS colour; several make a gradient", nargs="+", action="extend"
    )
    parser.option("--background", "C", "a CSS colour, or none")
    parser.flag("--no-numbers", dest="numbers", action="store_false", help="leave out the numbers")
    parser.flag("--no-line", dest="line", action="store_false", help="leave out the line")
    parser.flag("--line-only", help="no board, numbers or holes: one path, as for a plotter")
    parser.option("--labels", "TEXT", "in place of the numbers: letters, or syl|la|bles")
    parser.option("--font", "FILE", "a TrueType font for the labels")


def destination_of(options: Namespace) -> tuple[str | None, str]:
    """The file, unless it is standard output; and the format."""
    output = None if options.output == "-" else options.output
    if output is not None:
        from .._system.files import check_writable, file_name

        check_writable(file_name(output))
    format = options.format or ("grid" if output is None else write.format_of(output))
    return output, format


def check_not_shown(format: str, output: str | None, shares_output: bool = False) -> None:
    if format in write.BINARY and output is None and (shares_output or is_terminal(sys.stdout)):
        raise InputError(f"{format} is not text; save it with -o FILE")


def look_of(options: Namespace, board: Shape) -> Look:
    given = {name: getattr(options, name) for name in FLAGS if name != "window"}
    if options.color:  # a comma within brackets belongs to its colour
        given["color"] = re.split(r",(?![^(]*\))", ",".join(n.strip(",") for n in options.color))
    if (text := options.labels) is not None:
        is_split = "|" in text
        given["labels"] = (
            [n.strip() for n in text.split("|")] if is_split else "".join(text.split())
        )
    window = options.window and _read_window(",".join(options.window), board)
    return read_look(board, given).but(window=window)


def _read_window(given: str, board: Shape) -> tuple[range, range]:
    try:
        (top, bottom), (left, right) = (
            [int(bound) if bound.strip() else None for bound in part.split(":")]
            for part in given.split(",")
        )
    except ValueError:
        raise InputError(
            f"--window takes rows and columns as Python slices, like 0:8,0:8, not {shown(given)}"
        ) from None
    rows, cols = range(board.rows)[top:bottom], range(board.cols)[left:right]
    if not rows or not cols:
        raise InputError(f"the window {given} holds no square of {board.words}")
    return rows, cols
