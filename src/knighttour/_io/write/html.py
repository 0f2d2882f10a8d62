"""A tour in the viewer's player, as one file; or as a picture on a page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..._errors import InputError
from ..._model.geometry import WRAPS
from ..._model.geometry.piece import moves_of, name_of
from ..marks import CARRIED_SQUARES
from ..page import offline_page
from .embedded import carried_path
from .look import Look
from .pictures import title_for, write_picture
from .scenes import style

if TYPE_CHECKING:
    from ..._model.walk import Walk

_STILL_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>body {{ font-family: sans-serif; text-align: center }}
svg {{ max-width: 100%; height: auto }}</style>
<h1>{0}</h1>
{1}</html>
"""


def write_html(tour: Walk, look: Look) -> Iterator[bytes]:
    if look.given:  # the player has a look of its own
        return _still_page(tour, look)
    if not (tour.is_whole or tour.skips):
        raise InputError("html plays whole tours only; use svg or png for a path that got stuck")
    if tour.board.squares > CARRIED_SQUARES:
        raise InputError(
            f"an html file holds its whole tour, so it has a limit of {CARRIED_SQUARES:,} "
            "squares; use png, or knighttour view"
        )
    geometry = tour.board.geometry
    if geometry.layers:  # which the player cannot show
        return _still_page(tour, look)
    (leap, *_), offsets = geometry.leaps, geometry.offsets()
    setup: dict[str, object] = {
        "carried": carried_path(tour),
        "piece": {
            "name": name_of(geometry.leaper),
            "moves": moves_of(leap) if geometry.is_grid else [offset[1:] for offset in offsets],
            "wrap": geometry.wrap,
        },
        "wraps": WRAPS,
        "shades": style.SHADES,
        "stats": tour.stats._asdict(),
    }
    return iter([offline_page(setup).encode()])


def _still_page(tour: Walk, look: Look) -> Iterator[bytes]:
    picture = b"".join(write_picture(tour, "svg", look)).decode()
    return iter([_STILL_PAGE.format(title_for(tour), picture).encode()])
