"""A tour's line alone, for a plotter or a laser cutter."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...._errors import InputError
from ...._model.walk import Walk
from ..look import PIXEL_RANGE, Look
from .figures import Scene, Trail
from .panels import Panels
from .strokes import strokes_of, visits_near
from .style import CLEAR, palette_of, shades

LINE_SQUARES = 10**6
MOST_SHADES = 256
SMALL_SIDE = 20  # squares, up to which there is room for numbers
THIN, THICK = 0.065, 0.15  # a line's width in squares, on a small board and on a large one


def check_line(panels: Panels) -> None:
    if len(panels.rows) * len(panels.cols) > LINE_SQUARES:
        raise InputError(f"the line only has a limit of {LINE_SQUARES:,} squares; use a window")


def line_scene(tour: Walk, look: Look, longest: int, is_animated: bool) -> Scene:
    panels = Panels(tour.board, look)
    check_line(panels)
    lines = panels.side + 1
    usual = max(4, min(64, longest // lines)) * lines
    cell = (look.pixels or min(usual, longest if is_animated else PIXEL_RANGE[-1])) / lines
    width, height = (max(1, round((count + 1) * cell)) for count in (panels.wide, panels.tall))
    scene = Scene(width, height, look.background or CLEAR, [], None, cell, cell / 2, slice(None))
    return scene._replace(figures=[*trails(tour, look, scene, is_animated)])


def trails(tour: Walk, look: Look, scene: Scene, is_animated: bool = False) -> Iterator[Trail]:
    """One; or one a shade, as no format has a gradient along a path."""
    panels, length = Panels(tour.board, look), len(tour)
    strokes = strokes_of(tour, panels, visits_near(tour, panels))
    colours = look.color or palette_of(look.but(black_and_white=True)).line
    origin, unit = scene.margin + scene.cell / 2, scene.cell
    width = unit * (THIN if panels.side <= SMALL_SIDE else THICK)
    count = min(length, MOST_SHADES) if colours[1:] or is_animated else 1
    bounds = np.searchsorted((strokes.steps - 1) * (count / length), np.arange(count + 1))
    for colour, first, stop in zip(shades(colours, count), bounds, bounds[1:], strict=False):
        if len(ends := strokes.ends[first:stop]):
            jumps = np.zeros((len(ends), 2), bool)
            jumps[:, 0] = np.r_[True, (ends[1:, 0] != ends[:-1, 1]).any(axis=1)]
            is_kept, step = jumps | [False, True], min(int(strokes.steps[stop - 1]) + 1, length)
            yield Trail(ends[is_kept], jumps[is_kept], origin, unit, colour, width, step)
