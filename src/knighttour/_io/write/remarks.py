"""What a file must say of its tour, beside the squares."""

from __future__ import annotations

from ..._model.piece import KNIGHT
from ..marks import KNIGHTS_VERSION, LATEST_VERSION, LEAPERS_VERSION, REMARK_MARK, leaper_remark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._model.shape import Shape
    from ..._model.walk import Walk


def version_of(tour: Walk) -> int:
    """The oldest that can hold it."""
    if tour.skips:
        return LATEST_VERSION
    return KNIGHTS_VERSION if tour.board.leaper == KNIGHT else LEAPERS_VERSION


def remark(tour: Walk, with_holes: bool) -> bytes:
    """A line; or nothing, for the first version."""
    board = tour.board
    if not tour.skips:
        return b"" if board.leaper == KNIGHT else leaper_remark(board.leaper).encode()
    fields = ["skips squares", f"size {board.size}"]
    if board.leaper != KNIGHT:
        fields.append("leaper {},{}".format(*board.leaper))
    if with_holes and board.mask:
        fields.append(f"runs {runs(board)}")
    return f"{REMARK_MARK}{LATEST_VERSION}: {' | '.join(fields)}\n".encode()


def runs(board: Shape) -> str:
    """Row by row: so many squares, so many holes, so many squares, and so on."""
    lengths, place = list[int](), 0
    while place < board.area:
        stop = (board.mask or b"").find(1 - len(lengths) % 2, place)
        lengths.append((board.area if stop < 0 else stop) - place)
        place += lengths[-1]
    return " ".join(map(str, lengths))
