"""What a file must say of its tour, beside the squares."""

from __future__ import annotations

from ..marks import KNIGHTS_VERSION, LATEST_VERSION, LEAPERS_VERSION, remark_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._model.shape import Shape
    from ..._model.walk import Walk


def version_of(tour: Walk) -> int:
    """The oldest that can hold it."""
    if tour.skips or not tour.board.geometry.is_grid:
        return LATEST_VERSION
    return KNIGHTS_VERSION if tour.board.is_knights else LEAPERS_VERSION


def remark(tour: Walk, with_holes: bool) -> bytes:
    """A line; or nothing, for the first version."""
    board = tour.board
    if version_of(tour) < LATEST_VERSION:
        return remark_for(board.geometry).encode()
    before = ["skips squares"] * tour.skips + [f"size {board.height}x{board.cols}"]
    after = [f"runs {runs(board)}"] if with_holes and board.mask else []
    return remark_for(board.geometry, before, after).encode()


def runs(board: Shape) -> str:
    """Row by row: so many squares, so many holes, so many squares, and so on."""
    lengths, place = list[int](), 0
    while place < board.area:
        stop = (board.mask or b"").find(1 - len(lengths) % 2, place)
        lengths.append((board.area if stop < 0 else stop) - place)
        place += lengths[-1]
    return " ".join(map(str, lengths))
