"""The grid in numpy's file format, written without the cost of importing numpy."""

from __future__ import annotations

import sys

from ..._model.limits import step_bytes
from ..marks import npy_header
from .remarks import remark
from .text import tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    from ..._model.walk import Walk

_PIECE = 1 << 17  # squares; small enough to stay in the cache until written


def write_npy(
    tour: Walk, window: tuple[range, range] | None = None
) -> Iterator[bytes | memoryview]:
    rows, cols = window or (range(tour.rows), range(tour.cols))
    size = step_bytes(len(tour))
    code: Literal["i", "q"] = "i" if size == 4 else "q"
    order = "<" if sys.byteorder == "little" else ">"
    has_holes = bool(tour.board.mask) and tour.is_whole
    is_unusual = not (tour.board.is_knights or window)
    shows_leaper = is_unusual and tour.board.geometry.is_grid and len(tour) > 1  # by a move
    skips = tour.skips and not window
    shape = (len(rows), len(cols)) if window else tour.board.sides
    yield npy_header(f"{order}i{size}", shape, has_holes, shows_leaper, skips)
    for top, bottom, left, right in tiles(rows, cols, _PIECE):
        piece = memoryview(bytearray(size * (bottom - top) * (right - left)))
        tour.route.fill_steps(piece.cast(code, (bottom - top, right - left)), top, left)
        yield piece
    if (is_unusual and not shows_leaper) or (skips and tour.board.mask):
        yield b"\n" + remark(tour, with_holes=True)
