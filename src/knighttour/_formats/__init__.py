"""The output formats. A writer takes a tour and yields the file in pieces of bytes."""

from __future__ import annotations

import os

from .._errors import InputError, shown
from .._limits import require_memory, step_bytes
from .._solver.options import check_choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import TypeAlias

    from .._tour import Tour

    Pieces: TypeAlias = Iterator[bytes | memoryview]

# By format, the module that holds its `write_<format>`; modules load when first used.
_MODULES = {
    "grid": "text",
    "steps": "text",
    "moves": "text",
    "csv": "text",
    "json": "text",
    "npy": "npy",
    "svg": "svg",
    "png": "raster",
    "gif": "raster",
    "html": "html",
}
FORMATS = tuple(_MODULES)
TEXT = ("grid", "steps", "moves", "csv", "json")
BINARY = ("npy", "png", "gif")
_SUFFIXES = {".txt": "grid", ".htm": "html", **{f".{name}": name for name in FORMATS}}


def write(tour: Tour, format: str) -> Pieces:
    check_choice(format, FORMATS, "format")
    module = __import__(_MODULES[format], globals(), level=1, fromlist=["*"])
    writer: Callable[[Tour], Pieces] = getattr(module, f"write_{format}")
    return writer(tour)


def expected_size(tour: Tour, format: str) -> int:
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


def render(tour: Tour, format: str) -> str | bytes:
    pieces = write(tour, format)
    require_memory(2 * expected_size(tour, format), f"this tour as {format}", "t.save() streams it")
    data = b"".join(pieces)
    return data if format in BINARY else data.decode()


def format_of(path: str) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if suffix and suffix not in _SUFFIXES:
        raise InputError(
            f"the suffix {shown(suffix)} names no format; use one of {', '.join(_SUFFIXES)}, "
            "or name the format"
        )
    return _SUFFIXES.get(suffix, "grid")


def save(tour: Tour, path: str | os.PathLike[str], format: str | None) -> None:
    from .._system.files import file_name, write_whole

    name = file_name(path)
    format = format_of(name) if format is None else format
    write_whole(name, write(tour, format), expected_size(tour, format))
