"""A piece that changes colour at each move needs both colours in balance."""

from __future__ import annotations

from .._model.geometry.piece import Piece, changes_colour, name_of, one
from .._model.task import Task


def _alternates(leaper: Piece) -> str:
    return f"the {name_of(leaper)} changes colour at each move"


def wrong_colours(task: Task, even: int, odd: int) -> str | None:
    """`even` squares have the colour of (0, 0), and `odd` the other."""
    board, leaper, geometry = task.board, task.board.leaper, task.board.geometry
    if not (board.is_knights or geometry.alternates(board.height, board.cols)):
        if even and odd and not (geometry.wrap or any(map(changes_colour, geometry.leaps))):
            return f"{one(leaper)} keeps to one colour, and the board has squares of both"
        return None
    if even != odd:
        if task.closed or abs(even - odd) > 1:
            return (
                f"{_alternates(leaper)}, so a {'closed ' * task.closed}tour "
                f"needs as many light squares as dark{'' if task.closed else ', give or take one'}"
                f", but the colours have {even} and {odd} square{'s' * (odd != 1)}"
            )
        for what, square in ("start", task.start), ("end", task.end):
            if square and board.colour(square) != (odd > even):
                return (
                    f"{_alternates(leaper)}, so a tour must {what} on the colour "
                    f"with {max(even, odd)} squares, and {task.board.describe(square)} "
                    f"is of the colour with {min(even, odd)}"
                )
    if not (task.end or task.clues):
        return None
    (first_step, first), *others = sorted(task.pins().items())
    for step, square in others:
        moves = step - first_step
        if (moves + board.colour(square) - board.colour(first)) % 2:
            return (
                f"{_alternates(leaper)}, so steps {first_step} and {step} lie on "
                f"{'different colours' if moves % 2 else 'the same colour'}, but "
                f"{task.board.describe(first)} and {task.board.describe(square)} do not"
            )
    return None
