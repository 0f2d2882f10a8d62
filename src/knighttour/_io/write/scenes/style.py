"""The colours of pictures."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...marks import HOLE_COLOUR
from ..look import Look
from .figures import opacity, rgba

WHITE, BLACK, CLEAR = "#ffffff", "#000000", "#00000000"
# From start to end. It darkens steadily, so the order survives printing in grey.
SHADES = ("#f0a030", "#e0624a", "#b23a76", "#6b3fa0", "#1f2f7a")
_SHADES_ON_DARK = ("#ffe08a", "#ffa05c", "#f5708f", "#b07cf0", "#5c8cff")
_GREEN = "#00a878"


class Palette(NamedTuple):
    paper: str = WHITE
    light: str = "#f6f3ec"
    dark: str = "#e2dccd"
    hole: str = HOLE_COLOUR
    ink: str = "#23262b"
    blank: str = WHITE  # behind a number
    faint: str = "#6b7079"
    start: str = "#d0312d"
    cross: str = _GREEN  # on a skipped square
    skipped: str = _GREEN  # the same, where squares are shaded
    line: tuple[str, ...] = SHADES  # from start to end
    area: tuple[str, ...] = SHADES  # the same, where squares are shaded


def palette_of(look: Look) -> Palette:
    paper = look.background or WHITE
    blank = mixed(WHITE, paper[:7], opacity(paper))
    ink = WHITE if _is_dark(blank) else BLACK
    palette = Palette(paper)
    if look.black_and_white:
        greys = mixed(blank, ink, 0.09), mixed(blank, ink, 0.75)
        palette = Palette(paper, CLEAR, CLEAR, ink, ink, blank, ink, ink, ink, blank, (ink,), greys)
    elif blank != WHITE:
        light, dark, hole, text, faint = (mixed(blank, ink, n) for n in (0.04, 0.13, 0.7, 0.9, 0.6))
        stops = _SHADES_ON_DARK if ink == WHITE else SHADES
        palette = Palette(paper, light, dark, hole, text, blank, faint, line=stops, area=stops)
    if not look.color:
        return palette
    # One colour alone would say nothing of the order of shaded squares.
    tints = (mixed(blank, look.color[0], 0.15),) * (len(look.color) == 1)
    return palette._replace(line=look.color, area=(*tints, *look.color))


def _is_dark(colour: str) -> bool:
    red, green, blue, _ = rgba(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue < 128


def mixed(one: str, other: str, share: float) -> str:
    return _along((one, other), [share])[0]


def shades(stops: tuple[str, ...], count: int) -> list[str]:
    """`count` colours that run through the stops."""
    return _along(stops, np.linspace(0, 1, count).tolist())


def _along(stops: tuple[str, ...], places: list[float]) -> list[str]:
    known, channels = np.linspace(0, 1, len(stops)), np.array([list(rgba(n)) for n in stops]).T
    colours = np.stack([np.interp(places, known, channel) for channel in channels], axis=1)
    return [
        f"#{row.tobytes().hex()}".removesuffix("ff") for row in colours.round().astype(np.uint8)
    ]
