"""The rules that prove "no tour" without a search, each with its reason.

Each returns the reason, or None. docs/algorithms.md has the proofs in full.
"""

from __future__ import annotations

from .._limits import GRAPH_SQUARES
from .._notation import Square
from .._piece import KNIGHT, Leaper, changes_colour, name_of, one
from .task import Task


def obstacle(task: Task) -> str | None:
    board = task.board
    if board.squares == 1:
        return "a closed tour needs a move, and one square has none" if task.closed else None
    if (task.end or task.clues) and (reason := _pins_clash(task)):
        return reason
    if board.mask is None:
        reason = _rectangle(task) if board.leaper == KNIGHT else _leapers_rectangle(task)
        return reason or (_clues_apart(task) if task.clues else None)
    return _shape(task) or _clues_apart(task)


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


def _alternates(leaper: Leaper) -> str:
    return f"the {name_of(leaper)} changes colour at each move"


def _colours(task: Task, even: int, odd: int) -> str | None:
    """`even` squares have the colour of (0, 0), and `odd` the other."""
    leaper = task.board.leaper
    if leaper != KNIGHT and not changes_colour(leaper):
        if even and odd:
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
            if square and (square[0] + square[1]) % 2 != (odd > even):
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
        if (moves + sum(square) - sum(first)) % 2:
            return (
                f"{_alternates(leaper)}, so steps {first_step} and {step} lie on "
                f"{'different colours' if moves % 2 else 'the same colour'}, but "
                f"{task.board.describe(first)} and {task.board.describe(square)} do not"
            )
    return None


def _rectangle(task: Task) -> str | None:
    rows, cols = task.board.rows, task.board.cols
    if (rows < 6 or cols < 6) and (reason := _too_small(task)):
        return reason
    reason = _colours(task, (rows * cols + 1) // 2, rows * cols // 2)
    if reason or (rows > 5 and cols > 5):
        return reason
    return _narrow(task, upright=False) or _narrow(task, upright=True)


def _leapers_rectangle(task: Task) -> str | None:
    """None of the knight's rules for narrow boards holds here."""
    from math import gcd

    board, (short, long) = task.board, task.board.leaper
    piece, width = one(board.leaper), min(board.rows, board.cols)
    colours = _colours(task, (board.area + 1) // 2, board.area // 2)
    if not changes_colour(board.leaper):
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
    return _shape(task) if board.area <= GRAPH_SQUARES else colours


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
        lines = "columns" if upright else "rows"
        inner = [square for square in ends if square[upright] in (1, 2)]
        if task.closed or inner:
            subject = f"with an end on {board.describe(inner[0])}" if inner else "that closes"
            return (
                f"on a board of 4 {lines}, the outer {lines} lead only to the inner ones, so a "
                f"tour {subject} would alternate between outer and inner squares; it also "
                "alternates colours, so it would meet outer squares of one colour only"
            )
        if reason := _halves(task, upright):
            return reason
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


def _shape(task: Task) -> str | None:
    board = task.board
    if board.survey is None:  # the same for every start
        from .._core.exact import reach

        problem = task.problem()
        board.survey = (
            reach.colour_counts(problem),
            reach.cut_off(problem),
            reach.dead_ends(problem),
        )
    counts, apart, dead_ends = board.survey
    # That a leaper cannot cross the board says more than a count of its colours.
    is_telling = not apart or board.leaper == KNIGHT or not changes_colour(board.leaper)
    if is_telling and (reason := _colours(task, *counts)):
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


def _clues_apart(task: Task) -> str | None:
    if not task.clues:
        return None
    from .._core.exact import reach

    pins = sorted(task.pins().items())
    if (index := reach.too_far(task.problem(), pins)) is None:
        return None
    (first, source), (second, target) = pins[index : index + 2]
    return (
        f"clue {first} on {task.board.describe(source)} and clue {second} on "
        f"{task.board.describe(target)} cannot be joined: the {name_of(task.board.leaper)} needs "
        f"more than {second - first} move{'s' * (second - first > 1)} over the free squares"
    )
