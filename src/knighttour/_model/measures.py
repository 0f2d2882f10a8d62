"""What students of tours measure. The core does the work; here are its limits."""

from __future__ import annotations

from .._core.measure import measure
from .._errors import InputError
from .._system.memory import require_memory
from .limits import VERIFY_SQUARES
from .symmetry import SYMMETRIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.route import Route
    from .walk import Walk


def crossings(tour: Walk) -> int:
    return measure.crossings(_route(tour, tour.rows * tour.cols), tour.closed, tour.board.leaper)


def turns(tour: Walk) -> int:
    return measure.turns(_route(tour), tour.closed)


def symmetries(tour: Walk) -> frozenset[str]:
    route, closed = _route(tour), tour.closed
    return frozenset(
        name
        for name, isometries in SYMMETRIES.items()
        if any(measure.is_symmetric(route, closed, isometry) for isometry in isometries)
    )


def magic(tour: Walk) -> bool:
    return measure.is_magic(_route(tour, 8 * (tour.rows + tour.cols)))


def _route(tour: Walk, bytes_needed: int = 0) -> Route:
    if tour.board.area > VERIFY_SQUARES:
        raise InputError(
            f"{tour.board.words} is past the limit of {VERIFY_SQUARES:,} squares "
            "for measuring a tour"
        )
    require_memory(bytes_needed, "measuring this tour", "measure a smaller one")
    return tour.route
