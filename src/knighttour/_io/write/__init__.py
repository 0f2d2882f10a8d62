"""The output formats. A writer takes a tour and yields the file in pieces of bytes."""

from __future__ import annotations

import os
from itertools import chain

from ..._errors import InputError, shown
from ..._model.limits import step_bytes
from ..._model.notation import check_choice
from . import text
from .look import FLAGS, PLAIN, Look
from .remarks import remark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Literal, TypeAlias

    from ..._model.shape import Shape
    from ..._model.walk import Walk

    Pieces: TypeAlias = Iterator[bytes | memoryview]
    TextFormat: TypeAlias = Literal["grid", "steps", "moves", "csv", "json", "svg", "html", "tikz"]
    BinaryFormat: TypeAlias = Literal["npy", "png", "gif", "pdf"]

TEXT = tuple(text.WRITERS)
PICTURES = ("svg", "png", "gif", "pdf", "tikz")
DRAWN = (*PICTURES, "html")  # which take the options of a picture
FORMATS = (*TEXT, "npy", *DRAWN)
BINARY = ("npy", "png", "gif", "pdf")
_SUFFIXES = {
    ".txt": "grid",
    ".tex": "tikz",
    **{f".{name}": name for name in FORMATS},
    ".htm": "html",
}


def check_look(format: str, look: Look, board: Shape) -> None:
    check_choice(format, FORMATS, "format")
    if not look.given:
        return
    look.part_of(board)
    if format in DRAWN:
        from .pictures import checked

        checked(format, look, board)
        return
    if look.window and format not in ("grid", "npy"):
        raise InputError(f"a window needs grid, npy or a picture, not {format}")
    if format != "grid":
        look.refuse(("labels",), f"for grid and for pictures, not {format}")
    allowed = {"window", *(("labels", "line") if format == "grid" else ())}
    look.refuse(FLAGS.keys() - allowed, f"for {', '.join(PICTURES)} and html, not {format}")


def write(tour: Walk, format: str, look: Look = PLAIN) -> Pieces:
    pieces = write_bare(tour, format, look)
    return pieces if look.window or look.labels else chain(_remarks(tour, format), pieces)


def _remarks(tour: Walk, format: str) -> list[bytes]:
    return (
        [remark(tour, with_holes=format != "grid")] if format in TEXT and format != "json" else []
    )


def between_tours(format: str) -> bytes:
    """Those of several lines are kept apart by an empty one."""
    return b"\n" if format in ("grid", "csv") else b""


def write_several(tours: Iterable[Walk], format: str, is_bare: bool = False) -> Pieces:
    """A text has one remark, which must hold for them all."""
    for number, tour in enumerate(tours):
        its = [] if is_bare else _remarks(tour, format)
        if not number:
            yield from (stated := its)
        elif its == stated:
            yield between_tours(format)
        else:
            raise InputError(
                f"tour {number + 1:,} has another piece or board than the first, which a {format} "
                "file cannot state; use json, or choose one with --nth"
            )
        yield from write_bare(tour, format)


def write_bare(tour: Walk, format: str, look: Look = PLAIN) -> Pieces:
    """For a pipe, whose reader expects no remark before a text."""
    check_look(format, look, tour.board)
    look.check_labels(len(tour))
    match format:  # a writer loads when first used
        case "grid":
            return text.write_grid(tour, look.window, look.labels)
        case "npy":
            from .npy import write_npy

            return write_npy(tour, look.window)
        case "html":
            from .html import write_html

            return write_html(tour, look)
        case _ if format in PICTURES:
            from .pictures import write_picture

            return write_picture(tour, format, look)
    return text.WRITERS[format](tour)


def named(format: str) -> str:
    """`tikz` is also known by its suffix."""
    return "tikz" if isinstance(format, str) and format == "tex" else format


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

    format = named(format)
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
    format = format_of(name) if format is None else named(format)
    write_whole(name, write(tour, format, look), expected_size(tour, format, look))
