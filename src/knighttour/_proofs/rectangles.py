"""The knight's small and narrow rectangles."""

from __future__ import annotations

from .._model.geometry.piece import KNIGHT
from .._model.task import Task
from .colours import wrong_colours


def knights_rectangle(task: Task) -> str | None:
    rows, cols = task.board.rows, task.board.cols
    if (rows < 6 or cols < 6) and (reason := _too_small(task)):
        return reason
    reason = wrong_colours(task, (rows * cols + 1) // 2, rows * cols // 2)
    if reason or (rows > 5 and cols > 5):
        return reason
    return _narrow(task, upright=False) or _narrow(task, upright=True)


def knights_ring(task: Task) -> str | None:
    """The rule for 4 rows holds on a cylinder or a Mobius strip too, if that keeps the colours."""
    board, geometry = task.board, task.board.geometry
    if board.mask or board.rows != 4 or board.leaper != KNIGHT or geometry.layers:
        return None
    if geometry.joins_rows or not geometry.alternates(board.rows, board.cols):
        return None
    return _four_lines(task, upright=False)


def _too_small(task: Task) -> str | None:
    short, long = sorted((task.board.rows, task.board.cols))
    if short == 1 or long == 2:
        return f"a knight has no move at all on {task.board.words}"
    if short == 2:
        return (
            "on a board 2 squares wide every move goes two squares along it, "
            "so the knight never reaches the squares in between"
        )
    if long == 3:
        return "no knight's move reaches the centre of a 3x3 board"
    if short == long == 4:
        return (
            "on a 4x4 board, taking away the four centre squares leaves six separate groups, "
            "but a path with four squares taken away falls into at most five pieces"
        )
    if task.closed and short == 3 and long in (6, 8):
        return f"{task.board.words} is too short for a closed tour (Schwenk's theorem, 1991)"
    return None


def _narrow(task: Task, upright: bool) -> str | None:
    """The rules for 3, 4 or 5 rows or, if `upright`, as many columns."""
    board, way = task.board, -1 if upright else 1
    height, length = (board.rows, board.cols)[::way]
    ends = [square for square in (task.start, task.end) if square]
    if height == 4:
        return _four_lines(task, upright)
    if height not in (3, 5) or len(ends) < 2:
        return None
    for rim, inwards in (0, 1), (length - 1, -1):
        # The ends, seen from this short side.
        seen = [(square[upright], (square[not upright] - rim) * inwards) for square in ends]
        hub = (1, 2) if height == 3 else (2, 1)
        if hub in seen and not {(0, 0), (height - 1, 0)} & set(seen):
            return (
                f"two corners have only two moves each, one of them to "
                f"{board.describe(ends[seen.index(hub)])}; as an end of the tour that square "
                "serves just one, so the other corner would have to be the other end"
            )
        if height == 3 and length > 4 and set(seen) <= {(0, 2), (2, 2), (1, 3)}:
            return (
                f"with its ends on {board.describe(ends[0])} and {board.describe(ends[1])}, "
                "the squares at the nearest short side have no choice of moves, and those "
                "moves join the two ends before the rest of the board is visited"
            )
    return None


def _four_lines(task: Task, upright: bool) -> str | None:
    lines = "columns" if upright else "rows"
    inner = [square for square in (task.start, task.end) if square and square[upright] in (1, 2)]
    if not (task.closed or inner):
        return _halves(task, upright)
    subject = f"with an end on {task.board.describe(inner[0])}" if inner else "that closes"
    return (
        f"on a board of 4 {lines}, the outer {lines} lead only to the inner ones, so a "
        f"tour {subject} would alternate between outer and inner squares; it also "
        "alternates colours, so it would meet outer squares of one colour only"
    )


def _halves(task: Task, upright: bool) -> str | None:
    """On 4 rows, the only move between two inner squares is the middle one."""
    half, lines = task.board.squares // 2, "columns" if upright else "rows"
    for step, square in task.clues.items():
        is_outer = square[upright] in (0, 3)
        if is_outer != (step % 2 == (step <= half)):
            return (
                f"on a board of 4 {lines}, a tour has its odd steps up to {half} and its even "
                f"steps after that on the outer {lines}, so clue {step} cannot be on "
                f"{task.board.describe(square)}"
            )
    return None
