"""Squares near a hole or a corner whose few moves do not fit together."""

from __future__ import annotations

from .._core.patch.tour import bottlenecks
from .._core.proofs.knots import knots
from .._model.limits import SEARCH_SQUARES
from .._model.task import Task
from .miniature import Miniature

_MARGIN = 12  # lines from a hole to a square with few moves, and on to all that its knot may use


def knotted(task: Task) -> str | None:
    """For a large board that the other rules allow. It takes a pass, so they come first."""
    if task.has_few_holes:
        task = Miniature(task, _MARGIN).task()
    if not (found := knots(task.goal())):
        return None
    places = " and ".join(map(task.board.describe, found))
    reason = (
        f"the squares around {places} have too few moves: whichever they take, one is left short "
        "or the path closes early"
    )
    if not found[1:]:
        return reason
    return f"{reason}, unless it ends there; and it has no end to spare for each of these places"


def bottleneck(task: Task) -> str | None:
    """It takes much of a search, so it is for naming the cause once that is over."""
    is_trusted = None
    if task.board.area > SEARCH_SQUARES:
        small = Miniature(task, _MARGIN)
        task, is_trusted = small.task(), small.has_real_moves
    if not (found := bottlenecks(task.goal(), is_trusted)):
        return None
    return (
        f"the squares around {' and '.join(map(task.board.describe, found))} need more moves "
        "than their neighbours, which are of the other colour, have to give"
        + ("" if task.closed else ", and more than the ends of a tour make up for")
    )
