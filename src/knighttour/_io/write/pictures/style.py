"""The colours of pictures."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...marks import HOLE_COLOUR
from ..look import Look

PAPER = "#ffffff"
# From start to end. It darkens steadily, so the order survives printing in grey.
SHADES = ("#f0a030", "#e0624a", "#b23a76", "#6b3fa0", "#1f2f7a")


class Palette(NamedTuple):
    light: str
    dark: str
    hole: str
    ink: str
    faint: str
    start: str
    cross: str  # on a skipped square
    skipped: str  # the same, where squares are shaded
    line: tuple[str, ...]  # from start to end
    area: tuple[str, ...]  # the same, where squares are shaded


_BLACK = "#000000"
_GREEN = "#00a878"
_COLOUR = Palette(
    "#f6f3ec",
    "#e2dccd",
    HOLE_COLOUR,
    "#23262b",
    "#6b7079",
    "#d0312d",
    _GREEN,
    _GREEN,
    SHADES,
    SHADES,
)
_PRINT = Palette(
    PAPER, PAPER, _BLACK, _BLACK, _BLACK, _BLACK, _BLACK, PAPER, (_BLACK,), ("#e8e8e8", "#404040")
)


def palette_of(look: Look) -> Palette:
    return _PRINT if look.black_and_white else _COLOUR


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def shades(stops: tuple[str, ...], count: int) -> NDArray[np.uint8]:
    """`count` RGB colours that run through the stops."""
    places, known = np.linspace(0, 1, count), np.linspace(0, 1, len(stops))
    channels = np.array([list(rgb(colour)) for colour in stops]).T
    mixed = [np.interp(places, known, channel) for channel in channels]
    return np.stack(mixed, axis=1).round().astype(np.uint8)
