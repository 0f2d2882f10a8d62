"""`verify`: check a tour that is given as values, and name its first wrong step."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from .._board import Board, shape_of
from .._io.checks import Extent, check_grid, check_squares, check_walk
from .._io.numbers import Numbers, as_numbers
from .._model.geometry import Geometry
from .._model.shape import Shape
from .._model.task import read_flag
from .._tour import Tour, tour_of, walk_of

if TYPE_CHECKING:
    from .._board import SizeLike
    from .._model.notation import SquareLike


def verify(
    tour: Tour | Iterable[SquareLike] | Iterable[Sequence[int]] | Numbers,
    board: Board | SizeLike | None = None,
    *,
    partial: bool = False,
) -> Tour:
    """Check a `Tour`, a sequence of squares, or a grid numbered from 1 or 0.

    Without `board`, it is the smallest full rectangle that holds the tour; so a grid's
    zeros are holes only if a `board` says so. Raises `InvalidTourError` for a wrong tour.
    With `partial` it may skip squares, as the result of `longest` always may.
    """
    extent = read_extent(partial)
    wanted = None if board is None else shape_of(board)
    if isinstance(tour, Tour):
        walk = walk_of(tour)
        if wanted and not isinstance(board, Board):  # a size says nothing of the geometry
            wanted = wanted.on(walk.board.geometry)
        return tour_of(
            check_walk(walk, wanted or walk.board, Extent.PART if walk.skips else extent)
        )
    numbers = as_numbers(tour, wanted)
    if numbers.ndim == 3:
        box = Geometry(layers=len(numbers))
        return tour_of(check_grid(numbers, wanted, geometry=box, extent=extent)[0])
    if wanted and wanted.geometry.layers:
        return tour_of(check_squares(numbers, wanted, extent=extent))
    if numbers.shape == (1, 1) or numbers.shape[1] != 2 or _is_two_column_grid(numbers, wanted):
        return tour_of(check_grid(numbers, wanted, extent=extent)[0])
    return tour_of(check_squares(numbers, wanted, extent=extent))


def read_extent(partial: object) -> Extent:
    return Extent.PART if read_flag(partial, "partial") else Extent.WHOLE


def _is_two_column_grid(numbers: Numbers, board: Shape | None) -> bool:
    if board is None or numbers.shape != (board.rows, board.cols):
        return False
    return len(numbers) != board.squares or int(numbers[:, 1].max()) > 1
