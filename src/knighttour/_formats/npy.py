"""The grid in numpy's file format, written without the cost of importing numpy."""

from __future__ import annotations

import sys

from .._limits import step_bytes
from .._marks import HOLES_REMARK, NPY_MAGIC, leaper_remark
from .._piece import KNIGHT
from .text import tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    from .._walk import Walk

_PIECE = 1 << 17  # squares; small enough to stay in the cache until written


def write_npy(
    tour: Walk, window: tuple[range, range] | None = None
) -> Iterator[bytes | memoryview]:
    rows, cols = window or (range(tour.rows), range(tour.cols))
    size = step_bytes(len(tour))
    code: Literal["i", "q"] = "i" if size == 4 else "q"
    order = "<" if sys.byteorder == "little" else ">"
    fields = f"'descr': '{order}i{size}', 'fortran_order': False, 'shape': {len(rows), len(cols)}"
    # Byte for byte as numpy writes it, with its room to grow, since other readers expect that.
    header = f"{{{fields}, }}".encode() + b" " * (21 - len(str(len(rows))))
    header += b" " * (64 - (len(NPY_MAGIC) + 5 + len(header)) % 64) + b"\n"
    yield NPY_MAGIC + b"\x01\x00" + len(header).to_bytes(2, "little") + header
    for top, bottom, left, right in tiles(rows, cols, _PIECE):
        piece = memoryview(bytearray(size * (bottom - top) * (right - left)))
        tour.route.fill_steps(piece.cast(code, (bottom - top, right - left)), top, left)
        yield piece
    if tour.board.mask and tour.is_whole:
        yield HOLES_REMARK
    if tour.board.leaper != KNIGHT and not window:
        yield b"\n" + leaper_remark(tour.board.leaper).encode()
