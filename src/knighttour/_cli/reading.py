"""The options and the files of the commands that read tours."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator

from .._errors import InputError
from .._io.checks import Extent
from .._io.read.text.tokens import read_hole_mark
from .._io.read.tour_file import read_tours
from .._io.read.tours.verdict import Verdict
from .._model.shape import Shape
from .arguments import Parser, board_of, geometry_given
from .console import input_file


def add_reading(parser: Parser) -> None:
    parser.option("--size", "SIZE", "the board, if the file does not show it", nargs="+")
    parser.flag("--partial", help="it may skip squares")
    parser.add_shape()


def size_last(arguments: list[str]) -> list[str]:
    """`--size` takes one word or two, so it would swallow a file name that follows it."""
    if "--size" not in arguments[:-2]:
        return arguments
    first = arguments.index("--size")
    stop = first + (3 if arguments[first + 1].isdigit() and arguments[first + 2].isdigit() else 2)
    return arguments[:first] + arguments[stop:] + arguments[first:stop]


def board_given(options: Namespace) -> Shape | None:
    return board_of(options, " ".join(options.size) if options.size else None)


def reader_of(options: Namespace, board: Shape | None) -> Callable[[str], Iterator[Verdict]]:
    mark = read_hole_mark(options.hole_mark)
    extent = Extent.PART if options.partial else Extent.WHOLE
    wanted = (board.geometry.unusual() if board else {}) | geometry_given(options)
    return lambda name: read_tours(input_file(name), board, mark, wanted, extent)


def files_in(names: Iterable[str]) -> list[str]:
    """A folder stands for the files in it and below it, but for hidden ones."""
    files = []
    for name in names:
        found = sorted(_below(name)) if name != "-" and os.path.isdir(name) else [name]
        if not found:
            raise InputError(f"the folder {name!r} holds no file")
        files += found
    return files


def _below(top: str) -> Iterator[str]:
    closed: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths = (os.path.join(folder, name) for name in files if not name.startswith("."))
        # Reading a pipe would wait for ever, but a broken link deserves its verdict.
        yield from (path for path in paths if os.path.isfile(path) or not os.path.exists(path))
    yield from (error.filename for error in closed)
