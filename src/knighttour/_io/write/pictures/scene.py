"""The figures that show a tour."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import numpy as np

from ...._model import arrays
from ...._model.notation import Square, file_name
from ...._model.piece import KNIGHT
from ...._model.walk import Walk
from ..look import Look
from .figures import Boxes, Disc, Figure, Line, Point, Scene, Text
from .style import PAPER, palette_of, shades

LINES_UP_TO = 128  # the longest side on which moves are drawn; beyond it, shaded pixels
NUMBERS_UP_TO = 20

_DRAWN_PIXELS, _SHADED_PIXELS = 1536, 1024
_MOST_SHADES = 256


def has_lines(tour: Walk, look: Look) -> bool:
    return max(map(len, look.part(tour.rows, tour.cols))) <= LINES_UP_TO


def scene_of(tour: Walk, look: Look, longest: int | None = None) -> Scene:
    """`longest` bounds the size, where the look does not set it."""
    if has_lines(tour, look):
        drawing = _Drawing(tour, look, longest or _DRAWN_PIXELS)
        figures = [*drawing.board(), *drawing.labels(), *drawing.moves(), *drawing.marks()]
        figures += drawing.crosses()
        return Scene(drawing.width, drawing.height, figures, None, drawing.cell, drawing.margin)
    from .shading import levels_of, shaded

    image = shaded(levels_of(tour, look, look.pixels or longest or _SHADED_PIXELS), tour, look)
    return Scene(*image.size, [], image)


class _Drawing:
    def __init__(self, tour: Walk, look: Look, longest: int) -> None:
        self.tour, self.look, self.palette = tour, look, palette_of(look)
        self.rows, self.cols = rows, cols = look.part(tour.rows, tour.cols)
        side = max(len(rows), len(cols))
        self.labelled = side <= NUMBERS_UP_TO
        self.numbered = self.labelled and look.numbers
        cell: float = max(4, min(64, longest // side))
        margin = cell // 2 if self.labelled else 8
        scale = look.pixels / (side * cell + 2 * margin) if look.pixels else 1
        self.cell, self.margin = cell * scale, margin * scale
        self.width, self.height = (
            max(1, round(len(lines) * self.cell + 2 * self.margin)) for lines in (cols, rows)
        )
        self.stroke = self.cell * (0.065 if self.labelled else 0.15)
        count = min(len(tour), _MOST_SHADES)
        self.shades = [f"#{rgb.tobytes().hex()}" for rgb in shades(self.palette.line, count)]
        # A move that shows has its squares in the window or up to a leap from it.
        leap = tour.board.leaper[1]
        near = [
            range(max(0, lines.start - leap), min(whole, lines.stop + leap))
            for lines, whole in ((rows, tour.rows), (cols, tour.cols))
        ]
        steps = arrays.steps(tour.route, *near)
        downs, rights = steps.nonzero()
        squares = zip(
            (downs + near[0].start).tolist(), (rights + near[1].start).tolist(), strict=True
        )
        self.square_of = dict(sorted(zip(steps[downs, rights].tolist(), squares, strict=True)))

    def shows(self, square: Square) -> bool:
        return square[0] in self.rows and square[1] in self.cols

    def centre(self, row: float, col: float) -> Point:
        down, right = row - self.rows.start + 0.5, col - self.cols.start + 0.5
        return self.margin + right * self.cell, self.margin + down * self.cell

    def shade(self, step: int) -> str:
        return self.shades[(step - 1) * len(self.shades) // len(self.tour)]

    def board(self) -> Iterator[Figure]:
        rows, cols, cell, palette = self.rows, self.cols, self.cell, self.palette
        squares = list(itertools.product(rows, cols))
        yield Boxes([(0, 0)], (self.width, self.height), PAPER)
        yield Boxes([(self.margin,) * 2], (len(cols) * cell, len(rows) * cell), palette.light)
        dark = [square for square in squares if sum(square) % 2 and palette.dark != palette.light]
        holes = [square for square in squares if not self.tour.board.has(square)]
        for chosen, colour in (dark, palette.dark), (holes, palette.hole):
            if chosen:
                corners = [self.centre(row - 0.5, col - 0.5) for row, col in chosen]
                yield Boxes(corners, (cell, cell), colour)
        if self.look.black_and_white:
            downs, rights = (np.arange(n.start, n.stop + 1) - 0.5 for n in (rows, cols))
            rules = [[(down, rights[0]), (down, rights[-1])] for down in downs]
            rules += [[(downs[0], right), (downs[-1], right)] for right in rights]
            for ends in rules:
                yield Line([self.centre(*end) for end in ends], palette.ink, cell / 100)

    def labels(self) -> Iterator[Figure]:
        left, below = self.cols.start - 0.75, self.rows.stop - 0.25
        ranks = [(self.centre(row, left), str(self.tour.rows - row)) for row in self.rows]
        files = [(self.centre(below, col), file_name(col)) for col in self.cols]
        for names, room in ((ranks, 0.8), (files, 1.3)) if self.labelled else ():
            size = self.cell * min(0.26, room / max(len(name) for _, name in names))
            yield from (Text(place, name, size, self.palette.faint) for place, name in names)

    def moves(self) -> Iterator[Figure]:
        tour = self.tour
        if tour.closed and (ends := self._visible(tour.end, tour.start)):
            stretch = math.hypot(*tour.board.leaper) / math.hypot(*KNIGHT)
            colour, dots = self.shade(len(tour)), round(1.1 * stretch * self.cell / self.stroke)
            for x, y in np.linspace(ends[0], ends[1], dots):
                yield Disc((x, y), self.stroke / 2, colour, None, 0, len(tour))
        for step, square in self.square_of.items():
            if (target := self.square_of.get(step + 1)) and (ends := self._visible(square, target)):
                yield Line(ends, self.shade(step), self.stroke, step + 1)

    def _visible(self, source: Square, target: Square) -> list[Point]:
        """The part of a move that lies within the window, if any does."""
        first, last = 0.0, 1.0
        for begin, end, lines in zip(source, target, (self.rows, self.cols), strict=True):
            if begin == end:
                last *= begin in lines
                continue
            edges = [(edge - 0.5 - begin) / (end - begin) for edge in (lines.start, lines.stop)]
            first, last = max(first, min(edges)), min(last, max(edges))
        down, right = target[0] - source[0], target[1] - source[1]
        shares = (first, last) if first < last else ()
        return [self.centre(source[0] + down * n, source[1] + right * n) for n in shares]

    def marks(self) -> Iterator[Figure]:
        tour, cell, palette = self.tour, self.cell, self.palette
        shown = {n: self.centre(*at) for n, at in self.square_of.items() if self.shows(at)}
        digits = len(str(max(shown, default=0)))
        radius = cell * (0.13 if not self.numbered else 0.25 if digits < 4 else 0.34)
        font = cell * (0.26 if digits < 3 else min(0.21, 1.1 / digits))
        ring = max(cell * 0.36, radius + cell * 0.1, min(6, self.margin))
        if len(tour) in shown:
            x, y = shown[len(tour)]
            signs = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
            corners = [(x + right * ring, y + down * ring) for right, down in signs]
            yield Line(corners, self.shade(len(tour)), self.stroke, len(tour))
        if 1 in shown:
            yield Disc(shown[1], ring, None, palette.start, self.stroke, 1)
        for step, place in shown.items():
            is_clue = step in tour.board.clues
            if self.numbered:
                fill, ink = (palette.ink, PAPER) if is_clue else (PAPER, palette.ink)
                yield Disc(place, radius, fill, self.shade(step), self.stroke / 2, step)
                yield Text(place, str(step), font, ink, step)
            elif is_clue:
                yield Disc(place, 2 * radius, palette.ink, None, 0, step)

    def crosses(self) -> Iterator[Figure]:
        """On the squares that it skips."""
        if not self.tour.skips:
            return
        visited, arm = set(self.square_of.values()), 0.2 if self.labelled else 0.35
        for row, col in itertools.product(self.rows, self.cols):
            if (row, col) in visited or not self.tour.board.has((row, col)):
                continue
            for slope in -1, 1:
                ends = [self.centre(row + way * slope, col + way) for way in (-arm, arm)]
                yield Line(ends, self.palette.cross, 1.4 * self.stroke, len(self.tour))
