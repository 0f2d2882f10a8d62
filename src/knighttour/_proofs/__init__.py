"""The rules that prove "no tour" without a search, each with its reason.

Each returns the reason, or None. docs/algorithms.md has the proofs in full.
"""

from __future__ import annotations

from .._model.geometry.piece import one
from .._model.notation import Square
from .._model.task import Task
from .rectangles import knights_rectangle, knights_ring


def obstacle(task: Task, floods: bool = True) -> str | None:
    """Unless it `floods` the board, it may miss a part that is cut off."""
    board = task.board
    if board.squares == 1:
        return "a closed tour needs a move, and one square has none" if task.closed else None
    if (task.end or task.clues) and (reason := _pins_clash(task)):
        return reason
    if board.mask is None and board.is_knights:
        reason = knights_rectangle(task)
        if reason or not task.clues:
            return reason
    else:
        from .connectivity import any_shape, leapers_rectangle, with_holes

        rule = with_holes if board.mask else leapers_rectangle
        if reason := (rule if board.geometry.is_grid else any_shape)(task, floods):
            return reason
        if reason := knights_ring(task):
            return reason
    from .connectivity import clues_apart

    return clues_apart(task) if task.clues else None


def _pins_clash(task: Task) -> str | None:
    board, pins = task.board, sorted(task.pins().items())
    steps: dict[Square, int] = {}
    for step, square in pins:
        if steps.setdefault(square, step) != step:
            return (
                f"{board.describe(square)} cannot be both step {steps[square]} and step {step}, "
                "as a tour visits each square once"
            )
    if task.closed and task.start and task.end and not board.is_move(task.start, task.end):
        return (
            f"a closed tour ends {one(board.leaper)}'s move from its start, and "
            f"{board.describe(task.end)} is not one from {board.describe(task.start)}"
        )
    return None
