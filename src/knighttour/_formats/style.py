"""What all pictures share: colours and sizes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._marks import HOLE_COLOUR
from .._notation import file_name

if TYPE_CHECKING:
    from .._walk import Walk

PAPER = "#ffffff"
LIGHT = "#f6f3ec"
DARK = "#e2dccd"
HOLE = HOLE_COLOUR
INK = "#23262b"
FAINT = "#6b7079"
START = "#d0312d"
# From start to end. It darkens steadily, so the order survives printing in grey.
SHADES = ("#f0a030", "#e0624a", "#b23a76", "#6b3fa0", "#1f2f7a")

LINES_UP_TO = 128  # the longest side on which moves are drawn; beyond it, shaded pixels
NUMBERS_UP_TO = 20

_LONGEST_PICTURE = 1536


def shades(count: int) -> NDArray[np.uint8]:
    """`count` RGB colours from start to end."""
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in SHADES])
    places, known = np.linspace(0, 1, count), np.linspace(0, 1, len(stops))
    channels = [np.interp(places, known, channel) for channel in stops.T]
    return np.stack(channels, axis=1).round().astype(np.uint8)


def hex_shades(count: int) -> list[str]:
    return ["#" + colour.tobytes().hex() for colour in shades(count)]


class Layout:
    """Where things lie in a drawing with lines, in pixels."""

    def __init__(self, tour: Walk, longest: int = _LONGEST_PICTURE) -> None:
        side = max(tour.rows, tour.cols)
        self.numbered = side <= NUMBERS_UP_TO
        self.cell = cell = max(4, min(64, longest // side))
        self.margin = cell // 2 if self.numbered else 8
        self.width = tour.cols * cell + 2 * self.margin
        self.height = tour.rows * cell + 2 * self.margin
        self.stroke = cell * (0.065 if self.numbered else 0.15)
        self.radius = cell * (0.25 if self.numbered else 0.13)
        self.font = cell * (0.26 if len(tour) < 100 else 0.21)
        self.ring = max(cell * 0.36, 6)  # around the start and the end

    def centre(self, row: float, col: float) -> tuple[float, float]:
        return self.margin + (col + 0.5) * self.cell, self.margin + (row + 0.5) * self.cell

    def labels(self, tour: Walk) -> list[tuple[float, float, str]]:
        """The ranks and files, each with its centre."""
        if not self.numbered:
            return []
        ranks = [(*self.centre(row, -0.75), str(tour.rows - row)) for row in range(tour.rows)]
        files = [(*self.centre(tour.rows - 0.25, c), file_name(c)) for c in range(tour.cols)]
        return ranks + files


def disc_colours(tour: Walk, step: int) -> tuple[str, str]:
    """The fill and the ink of a step's number. A clue is light on dark."""
    return (INK, PAPER) if step in tour.board.clues else (PAPER, INK)


def has_lines(tour: Walk) -> bool:
    return max(tour.rows, tour.cols) <= LINES_UP_TO
