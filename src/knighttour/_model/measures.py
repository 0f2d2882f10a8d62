"""What students of tours measure. The core does the work; here are its limits."""

from __future__ import annotations

from .._core.measure import measure
from .._errors import InputError
from .._system.memory import require_memory
from .geometry.symmetry import SYMMETRIES
from .limits import VERIFY_SQUARES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.route import Route
    from .shape import Shape
    from .walk import Walk


def check_crossings(board: Shape) -> None:
    _refuse_in_a_box(board, "crossings")
    if board.geometry.wrap and board.geometry.reach > 2 * max(board.rows, board.cols):
        raise InputError("crossings are not counted for a leap that goes twice round the board")


def crossings(tour: Walk) -> int:
    board, geometry = tour.board, tour.board.geometry
    check_crossings(board)
    if stripes := tour.route.derivation()[0].stripes():
        return stripes[-1]["crossings"]
    if geometry.is_grid:
        return measure.crossings(_route(tour, board.area), tour.closed, geometry.leaps[0])
    route = _route(tour, 8 * board.area)
    return measure.crossings_on(board.surface(), route, tour.closed, geometry.reach)


def turns(tour: Walk) -> int:
    if stripes := tour.route.derivation()[0].stripes():
        return stripes[-1]["turns"]
    if tour.board.geometry.is_grid:
        return measure.turns(_route(tour), tour.closed)
    return measure.turns_on(tour.board.surface(), _route(tour), tour.closed)


FEWEST = {"crossings": crossings, "turns": turns}


def reached(tour: Walk) -> int:
    """What its bound is on."""
    return FEWEST[tour.route.fewest](tour) if tour.route.fewest else len(tour)


def symmetries(tour: Walk) -> frozenset[str]:
    _refuse_in_a_box(tour.board, "symmetries")
    route, closed = _route(tour), tour.closed
    return frozenset(
        name
        for name, isometries in SYMMETRIES.items()
        if any(measure.is_symmetric(route, closed, isometry) for isometry in isometries)
    )


def magic(tour: Walk) -> bool:
    _refuse_in_a_box(tour.board, "magic")
    return measure.is_magic(_route(tour, 8 * (tour.rows + tour.cols)))


def _refuse_in_a_box(board: Shape, what: str) -> None:
    if board.geometry.layers:
        raise InputError(f"a tour of a box has no {what}; that measure is for a single layer")


def _route(tour: Walk, bytes_needed: int = 0) -> Route:
    if tour.board.area > VERIFY_SQUARES:
        raise InputError(
            f"{tour.board.words} is past the limit of {VERIFY_SQUARES:,} squares "
            "for measuring a tour"
        )
    require_memory(bytes_needed, "measuring this tour", "measure a smaller one")
    return tour.route
