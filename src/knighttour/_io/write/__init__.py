"""The output formats. A writer takes a tour and yields the file in pieces of bytes."""

from __future__ import annotations

import os
from itertools import chain

from ..._errors import InputError, shown
from ..._model.limits import step_bytes
from ..._model.notation import check_choice
from . import text
from .look import PLAIN, Look
from .remarks import remark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal, TypeAlias

    from ..._model.shape import Shape
    from ..._model.walk import Walk

    Pieces: TypeAlias = Iterator[bytes | memoryview]
    TextFormat: TypeAlias = Literal["grid", "steps", "moves", "csv", "json", "svg", "html", "tikz"]
    BinaryFormat: TypeAlias = Literal["npy", "png", "gif", "pdf"]

TEXT = tuple(text.WRITERS)
PICTURES = ("svg", "png", "gif", "pdf", "tikz")
FORMATS = (*TEXT, "npy", *PICTURES, "html")
BINARY = ("npy", "png", "gif", "pdf")
_SUFFIXES = {
    ".txt": "grid",
    ".tex": "tikz",
    **{f".{name}": name for name in FORMATS},
    ".htm": "html",
}


def check_look(format: str, look: Look, board: Shape) -> None:
    check_choice(format, FORMATS, "format")
    if format not in PICTURES and look.is_styled:
        raise InputError(
            f"black and white, no numbers and pixels are for {', '.join(PICTURES)}, not {format}"
        )
    look.part_of(board)
    if look.window and format not in ("grid", "npy", *PICTURES):
        raise InputError(f"a window needs grid, npy or a picture, not {format}")


def write(tour: Walk, format: str, look: Look = PLAIN) -> Pieces:
    pieces = write_bare(tour, format, look)
    if format not in TEXT or format == "json" or look.window:
        return pieces
    return chain([remark(tour, with_holes=format != "grid")], pieces)


def between_tours(format: str) -> bytes:
    """Those of several lines are kept apart by an empty one."""
    return b"\n" if format in ("grid", "csv") else b""


def write_bare(tour: Walk, format: str, look: Look = PLAIN) -> Pieces:
    """For a pipe, whose reader expects no remark before a text."""
    check_look(format, look, tour.board)
    match format:  # a writer loads when first used
        case "grid":
            return text.write_grid(tour, look.window)
        case "npy":
            from .npy import write_npy

            return write_npy(tour, look.window)
        case "html":
            from .html import write_html

            return write_html(tour)
        case "svg":
            from .pictures.svg import write_svg

            return write_svg(tour, look)
        case "png" | "gif":
            from .pictures.raster import write_gif, write_png

            return write_png(tour, look) if format == "png" else write_gif(tour, look)
        case "pdf":
            from .pictures.pdf import write_pdf

            return write_pdf(tour, look)
        case "tikz":
            from .pictures.tikz import write_tikz

            return write_tikz(tour, look)
    return text.WRITERS[format](tour)


def suffix_of(format: str) -> str:
    return next(suffix for suffix, name in _SUFFIXES.items() if name == format)


def expected_size(tour: Walk, format: str, look: Look = PLAIN) -> int:
    """About how many bytes the file takes; 0 for pictures, which are small."""
    rows, cols = look.part_of(tour.board)
    squares, area = len(tour), len(rows) * len(cols)
    step, pair = len(str(squares)), len(str(tour.rows - 1)) + len(str(tour.cols - 1))
    return {
        "grid": area * (step + 1),
        "steps": squares * area * (len(str(tour.cols - 1)) + 1),
        "moves": squares * pair,
        "csv": squares * (step + pair + 3),
        "json": squares * (pair + 4),
        "npy": area * step_bytes(squares),
    }.get(format, 0)


def render(tour: Walk, format: str, look: Look = PLAIN) -> str | bytes:
    from ..._system.memory import require_memory

    pieces = write(tour, format, look)
    require_memory(
        2 * expected_size(tour, format, look), f"this tour as {format}", "t.save() streams it"
    )
    data = b"".join(pieces)
    return data if format in BINARY else data.decode()


def format_of(path: str) -> str:
    suffix = os.path.splitext(path.lower().removesuffix(".gz"))[1]
    if suffix and suffix not in _SUFFIXES:
        raise InputError(
            f"the suffix {shown(suffix)} names no format; use one of {', '.join(_SUFFIXES)}, "
            "or name the format"
        )
    return _SUFFIXES.get(suffix, "grid")


def save(tour: Walk, path: str | os.PathLike[str], format: str | None, look: Look = PLAIN) -> None:
    from ..._system.files import file_name, write_whole

    name = file_name(path)
    format = format_of(name) if format is None else format
    write_whole(name, write(tour, format, look), expected_size(tour, format, look))
