"""Squares that the piece cannot reach, leave again, or reach in time."""

from __future__ import annotations

from math import gcd

from .._core.proofs import connectivity
from .._model.geometry.piece import changes_colour, name_of, one
from .._model.limits import SEARCH_SQUARES
from .._model.task import Task
from .colours import wrong_colours


def leapers_rectangle(task: Task, floods: bool) -> str | None:
    """None of the knight's rules for narrow boards holds here."""
    board, (short, long) = task.board, task.board.geometry.leaps[0]
    piece, width = one(board.leaper), min(board.rows, board.cols)
    colours = wrong_colours(task, (board.area + 1) // 2, board.area // 2)
    if not changes_colour((short, long)):
        return colours
    if short >= width or long >= max(board.rows, board.cols):
        return f"{piece} has no move at all on {board.words}, so it cannot cross it"
    between = "so it cannot reach the squares in between"
    if (stride := gcd(short, long)) > 1:
        return f"{piece} goes a multiple of {stride} rows and columns at each move, {between}"
    if width <= long > 1:
        return (
            f"{piece} cannot cross a board {width} wide: each move goes {long} along it, {between}"
        )
    return any_shape(task, floods) if board.area <= SEARCH_SQUARES else colours


def with_holes(task: Task, floods: bool) -> str | None:
    board = task.board
    if board.area <= SEARCH_SQUARES and not task.has_few_holes:
        return any_shape(task, floods)
    odd_holes = sum((row + col) % 2 for row, col in board.each_hole())
    odd = board.area // 2 - odd_holes
    if (reason := wrong_colours(task, board.squares - odd, odd)) or not task.has_few_holes:
        return reason
    from .miniature import LEAST_MARGIN, Miniature

    return any_shape(Miniature(task, LEAST_MARGIN).task(), floods)


def any_shape(task: Task, floods: bool) -> str | None:
    board = task.board
    if board.survey is None or board.survey[0] < floods:  # the same for every start
        graph = board.graph()
        board.survey = (
            floods,
            board.core(connectivity.colour_counts)(graph),
            board.core(connectivity.cut_off)(graph, floods),
            board.core(connectivity.dead_ends)(graph),
        )
    _, counts, apart, dead_ends = board.survey
    # That a leaper cannot cross the board says more than a count of its colours.
    is_telling = not apart or board.is_knights or not any(map(changes_colour, board.geometry.leaps))
    if is_telling and (reason := wrong_colours(task, *counts)):
        return reason
    if apart:
        source = "any square" if apart[0] == apart[1] else board.describe(apart[1])
        piece = name_of(board.leaper)
        return f"{board.describe(apart[0])} is cut off: the {piece} cannot reach it from {source}"
    given = {square for square in (task.start, task.end) if square}
    room = 0 if task.closed and board.squares > 2 else 2
    if dead_ends and len(given.union(dead_ends)) > room:
        names = " and ".join(board.describe(square) for square in dead_ends)
        verb = "are dead ends" if dead_ends[1:] else "is a dead end"
        lack = "a tour has only two ends" + ", the given ones included" * bool(given)
        return (
            f"{names} {verb}: a square with one move must be an end of the tour, "
            f"but {lack if room else 'a closed tour has none'}"
        )
    return None


def clues_apart(task: Task) -> str | None:
    pins = sorted(task.pins().items())
    if (index := task.board.core(connectivity.too_far)(task.board.graph(), pins)) is None:
        return None
    (first, source), (second, target) = pins[index : index + 2]
    return (
        f"clue {first} on {task.board.describe(source)} and clue {second} on "
        f"{task.board.describe(target)} cannot be joined: the {name_of(task.board.leaper)} needs "
        f"more than {second - first} move{'s' * (second - first > 1)} over the free squares"
    )
