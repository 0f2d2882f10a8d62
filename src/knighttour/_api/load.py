"""`load` and `load_all`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from .._board import Board, shape_of
from .._errors import InputError, KnightTourError
from .._io.read.text.tokens import read_hole_mark
from .._io.read.tour_file import read_tours
from .._io.read.tours.verdict import Verdict
from .._system.files import file_name
from .._tour import Tour, tour_of
from .verify import read_extent

if TYPE_CHECKING:
    from os import PathLike

    from .._board import SizeLike


def load(
    path: str | PathLike[str],
    board: Board | SizeLike | None = None,
    *,
    size: SizeLike | None = None,
    hole_mark: str | None = None,
    partial: bool = False,
) -> Tour:
    """Read a tour, in one of our formats or as people write them, and verify it.

    `board`, or just its `size`, settles what the file does not show. `hole_mark` names
    the mark for holes in a grid, if it is not `#`. A `Board` also says the piece and the geometry.
    With `partial` it may skip squares, as a saved result of `longest` always may.
    """
    first, *others = islice(_verdicts(path, board, size, hole_mark, partial), 2)
    if others:
        raise InputError(
            f"the file holds more than one tour, the second from line {others[0].line}; "
            "load_all reads them all"
        )
    return _tour(first)


def load_all(
    path: str | PathLike[str],
    board: Board | SizeLike | None = None,
    *,
    size: SizeLike | None = None,
    hole_mark: str | None = None,
    partial: bool = False,
) -> Iterator[Tour]:
    """Yield each tour of a file, as `load` would; it raises on reaching one that is wrong."""
    return map(_tour, _verdicts(path, board, size, hole_mark, partial))


def _verdicts(
    path: str | PathLike[str],
    board: Board | SizeLike | None,
    size: SizeLike | None,
    hole_mark: str | None,
    partial: bool,
) -> Iterator[Verdict]:
    if board is not None and size is not None:
        raise InputError("give the board or its size, not both")
    given = size if board is None else board
    shape = None if given is None else shape_of(given)
    wanted = shape.geometry.given() if shape and isinstance(given, Board) else {}
    return read_tours(
        file_name(path), shape, read_hole_mark(hole_mark), wanted, read_extent(partial)
    )


def _tour(verdict: Verdict) -> Tour:
    if isinstance(verdict.outcome, KnightTourError):
        raise verdict.outcome
    return tour_of(verdict.outcome)
