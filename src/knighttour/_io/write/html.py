"""A tour in the viewer's player, as one file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..._errors import InputError
from ..._model.piece import name_of
from ..marks import CARRIED_SQUARES
from ..page import offline_page
from .embedded import carried_path
from .pictures import style

if TYPE_CHECKING:
    from ..._model.walk import Walk


def write_html(tour: Walk) -> Iterator[bytes]:
    if not (tour.is_whole or tour.skips):
        raise InputError("html plays whole tours only; use svg or png for a path that got stuck")
    if tour.board.squares > CARRIED_SQUARES:
        raise InputError(
            f"an html file holds its whole tour, so it has a limit of {CARRIED_SQUARES:,} "
            "squares; use png, or knighttour view"
        )
    setup: dict[str, object] = {
        "carried": carried_path(tour),
        "leapers": {name_of(tour.board.leaper): tour.board.leaper},
        "shades": style.SHADES,
        "stats": tour.stats._asdict(),
    }
    return iter([offline_page(setup).encode()])
