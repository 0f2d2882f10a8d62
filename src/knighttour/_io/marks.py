"""What our files are known by. Writers and readers share this, and nothing else."""

from __future__ import annotations

from .._model.geometry.piece import spelling_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .._model.geometry import Geometry

# Version 2 is version 1 with a leaper. A knight's files have none, so earlier releases read them.
# Version 3 is for a path that skips squares, and for a board that is no grid.
KNIGHTS_VERSION, LEAPERS_VERSION, LATEST_VERSION = 1, 2, 3
# For the formats that have no field for it: a text's first line, or the end of an npy file.
REMARK_MARK = "# knighttour format "

NPY_MAGIC = b"\x93NUMPY"
# Tells our reader that zeros are holes, and not squares that a stuck run never reached. It stands
# after the data or in the header; but other readers stumble on it, so it is no longer written.
HOLES_REMARK = b" # 0 marks a hole"

CARRIED_MARK = "knighttour-path"
CARRIED_SQUARES = 10**6
HOLE_COLOUR = "#3b3f46"


def remark_for(geometry: Geometry, before: Sequence[str] = (), after: Sequence[str] = ()) -> str:
    """A line with these other fields of the latest version; or nothing, for the first."""
    fields = [*before, *(" ".join(field) for field in fields_of(geometry)), *after]
    version = LATEST_VERSION if before or not geometry.is_grid else LEAPERS_VERSION
    return f"{REMARK_MARK}{version}: {' | '.join(fields)}\n" if fields else ""


def fields_of(geometry: Geometry) -> list[tuple[str, str]]:
    return [
        (name, spelling_of(value) if name == "leaper" else str(value))
        for name, value in geometry.arguments().items()
    ]


def digits_a_move(geometry: Geometry) -> int:
    """In a carried tour, where they are octal."""
    return len(f"{len(geometry.offsets()) - 1:o}")


def npy_header(
    type: str, shape: tuple[int, ...], has_holes: bool, has_leaper: bool, skips: bool
) -> bytes:
    """Byte for byte as numpy writes it, but for more spaces before the brace to tell the rest.

    The format has no field for that. Any reader takes spaces, where some refuse a comment.
    """
    gap = " " * (1 + 4 * has_holes + 8 * has_leaper + 16 * skips)
    text = f"{{'descr': '{type}', 'fortran_order': False, 'shape': {shape},{gap}}}".encode()
    text += b" " * (21 - len(str(shape[0])))  # numpy's room to grow
    text += b" " * (64 - (len(NPY_MAGIC) + 5 + len(text)) % 64) + b"\n"
    return NPY_MAGIC + b"\x01\x00" + len(text).to_bytes(2, "little") + text
