"""The output formats. A writer takes a tour and yields the file in pieces of bytes."""

from __future__ import annotations

import os

from .._errors import InputError, shown
from .._limits import step_bytes
from .._notation import check_choice
from .._system.memory import require_memory
from . import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal, TypeAlias

    from .._walk import Walk

    Pieces: TypeAlias = Iterator[bytes | memoryview]
    TextFormat: TypeAlias = Literal["grid", "steps", "moves", "csv", "json", "svg", "html"]
    BinaryFormat: TypeAlias = Literal["npy", "png", "gif"]

FORMATS = ("grid", "steps", "moves", "csv", "json", "npy", "svg", "png", "gif", "html")
TEXT = tuple(text.WRITERS)
BINARY = ("npy", "png", "gif")
_SUFFIXES = {".txt": "grid", **{f".{name}": name for name in FORMATS}, ".htm": "html"}


def write(tour: Walk, format: str) -> Pieces:
    check_choice(format, FORMATS, "format")
    match format:  # a writer loads when first used
        case "npy":
            from .npy import write_npy

            return write_npy(tour)
        case "svg":
            from .svg import write_svg

            return write_svg(tour)
        case "png" | "gif":
            from .raster import write_gif, write_png

            return write_png(tour) if format == "png" else write_gif(tour)
        case "html":
            from .html import write_html

            return write_html(tour)
    return text.WRITERS[format](tour)


def suffix_of(format: str) -> str:
    return next(suffix for suffix, name in _SUFFIXES.items() if name == format)


def expected_size(tour: Walk, format: str) -> int:
    """About how many bytes the file takes; 0 for pictures, which are small."""
    squares, area = len(tour), tour.rows * tour.cols
    step, pair = len(str(squares)), len(str(tour.rows - 1)) + len(str(tour.cols - 1))
    return {
        "grid": area * (step + 1),
        "steps": squares * area * (len(str(tour.cols - 1)) + 1),
        "moves": squares * pair,
        "csv": squares * (step + pair + 3),
        "json": squares * (pair + 4),
        "npy": area * step_bytes(squares),
    }.get(format, 0)


def render(tour: Walk, format: str) -> str | bytes:
    pieces = write(tour, format)
    require_memory(2 * expected_size(tour, format), f"this tour as {format}", "t.save() streams it")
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


def save(tour: Walk, path: str | os.PathLike[str], format: str | None) -> None:
    from .._system.files import file_name, write_whole

    name = file_name(path)
    format = format_of(name) if format is None else format
    write_whole(name, write(tour, format), expected_size(tour, format))
