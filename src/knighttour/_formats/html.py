"""A tour in the viewer's player, as one file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._errors import InputError
from .._notation import KNIGHT_MOVES
from .._page import offline_page
from . import style

if TYPE_CHECKING:
    from .._tour import Tour


def write_html(tour: Tour) -> Iterator[bytes]:
    if len(tour) > style.CARRIED_SQUARES:
        raise InputError(
            f"an html file holds its whole tour, so it has a limit of {style.CARRIED_SQUARES:,} "
            "squares; use png, or knighttour view"
        )
    setup: dict[str, object] = {
        "carried": style.carried_path(tour),
        "moves": KNIGHT_MOVES,
        "shades": style.SHADES,
        "stats": tour.stats._asdict(),
    }
    return iter([offline_page(setup).encode()])
