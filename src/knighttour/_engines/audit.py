"""Holds what an engine found against the whole request, so that a fault is never an answer."""

from __future__ import annotations

from .._core.measure.audit import is_model_tour, is_path, is_tour, missed_clue
from .._errors import KnightTourError
from .._model.geometry.piece import KNIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.route import Route
    from .._model.shape import Shape
    from .._model.task import Task


def audited(route: Route, task: Task, may_skip: bool = False) -> Route:
    if flaw := _flaw(route, task, may_skip and route.length < task.board.squares):
        raise KnightTourError(
            f"internal error: the tour that was found for this {task.board.size} board {flaw}; "
            "please report it, with the arguments"
        )
    return route


def _flaw(route: Route, task: Task, skips: bool) -> str | None:
    board = task.board
    if not board.geometry.is_grid:
        is_sound = _is_legal(route, board) and (skips or route.length == board.squares)
    elif skips:
        is_sound = is_path(route, board.rows, board.cols, board.mask, board.geometry.leaps[0])
    elif stripes := route.stripes():
        from .._core.measure.strokes import is_striped_tour

        fits = stripes[:2] == (board.rows, board.cols) and board.mask is None
        is_sound = fits and board.leaper == KNIGHT and is_striped_tour(*stripes[:4])
    elif (model := route.model()) is None:
        is_sound = is_tour(route, board.rows, board.cols, board.mask, board.geometry.leaps[0])
    else:
        is_sound = (*model[:2], board.leaper) == (board.rows, board.cols, KNIGHT)
        is_sound = is_sound and is_model_tour(*model, board.each_hole())
    if not is_sound:
        return "does not visit each square once by legal moves"
    if task.start and route.square(0) != task.start:
        return "has the wrong start"
    if task.end and route.square(route.length - 1) != task.end:
        return "has the wrong end"
    for clues in () if skips else (task.clues, board.clues):
        if clues and (step := missed_clue(route, clues)):
            return f"misses clue {step}"
    if task.closed and (not _closes(route, task) or (skips and route.length < 3)):
        return "does not close"
    if task.symmetry:
        from .._core.measure.measure import is_symmetric
        from .._model.geometry.symmetry import SYMMETRIES

        name, closes = task.symmetry.name, _closes(route, task)
        if not any(is_symmetric(route, closes, isometry) for isometry in SYMMETRIES[name]):
            return f"lacks {name} symmetry"
    return None


def _is_legal(route: Route, board: Shape) -> bool:
    from .._core.measure.check import PathChecker

    checker = PathChecker(board.rows, board.cols, board.mask, board.geometry)
    return route.length > 0 and not checker.feed_route(route)


def _closes(route: Route, task: Task) -> bool:
    return task.board.is_move(route.square(0), route.square(route.length - 1))
