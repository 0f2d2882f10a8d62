"""A board too large for lines: each square in the shade of its step."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...._model import arrays
from ...._model.walk import Walk
from ..look import Look
from .figures import opacity, rgba
from .panels import GAP, Panels
from .style import palette_of, shades

LEVELS = 254  # shades, leaving two of a palette's entries for holes and unvisited squares
_UNVISITED = 255


def levels_of(tour: Walk, look: Look, longest: int) -> NDArray[np.uint8]:
    """Only a sample of a board that does not fit."""
    panels = Panels(tour.board, look)
    skip, zoom = -(-panels.side // longest), max(1, longest // panels.side)
    if skip > 1:
        skip |= 1  # an odd stride does not fall into step with the blocks
    is_box = panels.count > 1
    rows, cols = (lines[:: 1 if is_box else skip] for lines in (panels.rows, panels.cols))
    steps = arrays.steps(tour.route, rows, cols)
    levels = np.array(np.ceil(steps * (LEVELS / len(tour))).clip(0, LEVELS), np.uint8)
    if not tour.is_whole:
        is_unvisited = (steps == 0) & ~tour.board.hole_array()[np.ix_(rows, cols)]
        levels = levels.clip(0, LEVELS - tour.skips)
        levels[is_unvisited] = LEVELS if tour.skips else _UNVISITED
    if is_box:
        levels = _side_by_side(levels, panels)[::skip, ::skip]
    thick = [max(zoom, -(-16 // count)) for count in levels.shape]  # a strip stays visible
    return levels.repeat(thick[0], axis=0).repeat(thick[1], axis=1)


def _side_by_side(levels: NDArray[np.uint8], panels: Panels) -> NDArray[np.uint8]:
    layers = levels.reshape(panels.count, panels.height, -1)
    gaps = (0, panels.down * panels.across - panels.count), (0, GAP), (0, GAP)
    padded = np.pad(layers, gaps, constant_values=_UNVISITED)
    rows = padded.reshape(panels.down, panels.across, *padded.shape[1:]).swapaxes(1, 2)
    return rows.reshape(panels.tall + GAP, -1)[:-GAP, :-GAP]


def shaded(levels: NDArray[np.uint8], tour: Walk, look: Look, reached: int = LEVELS) -> Image.Image:
    palette = palette_of(look)
    image = Image.fromarray(np.where(levels > reached, _UNVISITED, levels).astype(np.uint8))
    # Holes are all that can show a background here.
    hole, unvisited = look.background or palette.hole, palette.light
    if not opacity(unvisited):
        unvisited = palette.paper
    skipped = [palette.skipped] * tour.skips  # in place of the last shade
    colours = [hole, *shades(palette.area, LEVELS - tour.skips), *skipped, unvisited]
    entries = b"".join(map(rgba, colours))
    image.putpalette(entries, "RGBA" if min(entries[3::4]) < 255 else "RGBX")
    return image
