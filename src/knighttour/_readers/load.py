"""`load`: tell what kind of file it is, read it, and verify the tour."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from .._board import Board, shape_of
from .._checks import check_grid, check_squares, require_closed
from .._core.io.scan import scan_table
from .._errors import InputError, InvalidTourError
from .._marks import NPY_MAGIC
from .._parsing import decoding, tokens
from .._shape import Shape
from .._system.files import file_name
from .._system.memory import require_memory
from .._tour import Tour, tour_of
from .._walk import Walk
from . import freeform, native, tables
from .candidate import Reading

if TYPE_CHECKING:
    from os import PathLike

    from .._board import SizeLike

_CSV_HEADER = re.compile(rb"step,row,col\r?\n")
_WORTH_SCANNING = 4096  # bytes


def load(
    path: str | PathLike[str],
    board: Board | SizeLike | None = None,
    *,
    size: SizeLike | None = None,
    hole_mark: str | None = None,
) -> Tour:
    """Read a tour, in one of our formats or as people write them, and verify it.

    `board`, or just its `size`, settles what the file does not show. `hole_mark` names
    the mark for holes in a grid, if it is not `#`.
    """
    if board is not None and size is not None:
        raise InputError("give the board or its size, not both")
    given = size if board is None else board
    data = decoding.read_file(file_name(path))
    return tour_of(read_tour(data, None if given is None else shape_of(given), hole_mark)[0])


def read_tour(data: bytes, board: Shape | None, hole_mark: str | None) -> tuple[Walk, str]:
    """The verified tour, and in words how the file was read."""
    try:
        readings = _readings(data, board, tokens.read_hole_mark(hole_mark))
        return _best(readings)
    except MemoryError:
        raise InputError("there is not enough free memory to check this file") from None


def _readings(data: bytes, board: Shape | None, hole_mark: str | None) -> list[Reading]:
    if data.startswith(NPY_MAGIC):
        return native.read_npy(data, board, hole_mark)
    if data.startswith((b"\x89PNG", b"GIF8")):
        return native.read_carried(native.picture_comment(data), board)
    if len(data) > _WORTH_SCANNING and (readings := _scanned(data, board, hole_mark)):
        return readings
    text = tokens.clean(decoding.decode(data))
    if not text.strip():
        raise InputError("the file is empty")
    if re.match(r'\s*\{\s*["}]', text):
        return native.read_json(text, board)
    if re.match(r"\s*<[!?a-z]", text):
        return native.read_carried(text, board)
    if native.is_steps(text):
        return native.read_steps(text, board)
    return freeform.read_written(text, board, hole_mark)


def _scanned(data: bytes, board: Shape | None, hole_mark: str | None) -> list[Reading] | None:
    """The quick way, for a grid or our CSV with nothing around the numbers."""
    header = _CSV_HEADER.match(data)
    require_memory(2 * len(data), "reading this file", "save the tour as npy")
    hole = tables.HOLE if hole_mark in (None, "#") else tables.UNVISITED
    if (scanned := scan_table(data, header.end() if header else 0, hole)) is None:
        return None
    table = np.frombuffer(scanned[0], np.int64).reshape(-1, scanned[1])
    if header:
        in_order = scanned[1] == 3 and (table[:, 0] == np.arange(1, len(table) + 1)).all()
        return tables.pair_readings(table[:, 1:], board, "a table of ") if in_order else None
    rims = table[0, :9], table[-1, :9], table[:9, 0], table[:9, -1]
    if min(table.shape) > 2 and any((abs(np.diff(rim)[1:]) == 1).all() for rim in rims):
        return None  # labels
    return tables.table_readings(table, board, hole_mark)


def _best(readings: list[Reading]) -> tuple[Walk, str]:
    """The reading that gives a tour, or else the error of the one that gets farthest."""
    found: list[tuple[Walk, str]] = []
    failures: list[InvalidTourError] = []
    for reading in readings:
        try:
            found.append(_checked(reading))
        except InvalidTourError as failure:
            message = f"{failure}; the file was read as {reading.words}"
            failures.append(InvalidTourError(message, failure.step))
    if not found:
        raise max(failures, key=lambda failure: failure.step)
    if any(tour_of(tour) != tour_of(found[0][0]) for tour, _ in found):
        raise InputError(
            f"the file is one tour as {found[0][1]}, and another as {found[-1][1]}; "
            "write it as rows of a grid, or as chess names"
        )
    return found[0]


def _checked(reading: Reading) -> tuple[Walk, str]:
    words = reading.words
    if reading.is_grid:
        tour, first = check_grid(reading.numbers, reading.board, reading.hint)
        words += f" from {first}"
    else:
        tour = check_squares(reading.numbers, reading.board, reading.hint)
    if reading.claims_closed:
        require_closed(tour)
    return Walk(tour.board, tour.route, reading.stats or tour.stats), words
