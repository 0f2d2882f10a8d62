"""The figures that show a tour."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import numpy as np

from ...._model import arrays
from ...._model.notation import Square, file_name
from ...._model.walk import Walk
from ..look import Look
from .figures import Boxes, Disc, Figure, Line, Point, Scene, Text
from .panels import IN_ONE_ROW, Panels
from .style import PAPER, palette_of, shades

LINES_UP_TO = 128  # the longest side on which moves are drawn; beyond it, shaded pixels
NUMBERS_UP_TO = 20

_DRAWN_PIXELS, _SHADED_PIXELS = 1536, 1024
_MOST_SHADES = 256


def has_lines(tour: Walk, look: Look) -> bool:
    return Panels(tour.board, look).side <= LINES_UP_TO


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
        self.panels = panels = Panels(tour.board, look)
        self.rows, self.cols, side = panels.rows, panels.cols, panels.side
        self.labelled = side <= (IN_ONE_ROW if panels.count > 1 else NUMBERS_UP_TO)
        self.numbered = self.labelled and look.numbers
        cell: float = max(4, min(64, longest // side))
        margin = cell // 2 if self.labelled else 8
        scale = look.pixels / (side * cell + 2 * margin) if look.pixels else 1
        self.cell, self.margin = cell * scale, margin * scale
        self.width, self.height = (
            max(1, round(lines * self.cell + 2 * self.margin))
            for lines in (panels.wide, panels.tall)
        )
        self.stroke = self.cell * (0.065 if self.labelled else 0.15)
        self.offsets = tour.board.geometry.offsets()
        count = min(len(tour), _MOST_SHADES)
        self.shades = [f"#{rgb.tobytes().hex()}" for rgb in shades(self.palette.line, count)]
        # A move that shows has its squares in the window or up to a leap from it.
        leap = tour.board.geometry.reach
        near = [
            range(max(0, lines.start - leap), min(whole, lines.stop + leap))
            for lines, whole in ((self.rows, tour.rows), (self.cols, tour.cols))
        ]
        steps = arrays.steps(tour.route, *near)
        downs, rights = steps.nonzero()
        squares = zip(
            (downs + near[0].start).tolist(), (rights + near[1].start).tolist(), strict=True
        )
        self.square_of = dict(sorted(zip(steps[downs, rights].tolist(), squares, strict=True)))
        if look.window and tour.board.geometry.wrap:  # or else beyond a seam
            beside = {step + way for step in self.square_of for way in (-1, 0, 1)}
            beside -= {0, len(tour) + 1}
            self.square_of = {step: tour.route.square(step - 1) for step in sorted(beside)}

    def shows(self, square: Square) -> bool:
        return square[0] in self.rows and square[1] in self.cols

    def at(self, layer: int, row: float, col: float) -> Point:
        x, y = self.panels.place(layer, row + 0.5, col + 0.5)
        return self.margin + x * self.cell, self.margin + y * self.cell

    def centre(self, square: Square, down: float = 0, right: float = 0) -> Point:
        layer, row = divmod(square[0], self.tour.board.height)
        return self.at(layer, row + down, square[1] + right)

    def shade(self, step: int) -> str:
        return self.shades[(step - 1) * len(self.shades) // len(self.tour)]

    def board(self) -> Iterator[Figure]:
        board, cell, palette = self.tour.board, self.cell, self.palette
        rows, cols, layers = self.rows[: self.panels.height], self.cols, range(self.panels.count)
        squares = list(itertools.product(self.rows, cols))
        yield Boxes([(0, 0)], (self.width, self.height), PAPER)
        corners = [self.at(layer, rows[0] - 0.5, cols[0] - 0.5) for layer in layers]
        yield Boxes(corners, (len(cols) * cell, len(rows) * cell), palette.light)
        dark = list(filter(board.colour, squares)) if palette.dark != palette.light else []
        holes = [square for square in squares if not board.has(square)]
        for chosen, colour in (dark, palette.dark), (holes, palette.hole):
            if chosen:
                yield Boxes([self.centre(at, -0.5, -0.5) for at in chosen], (cell, cell), colour)
        if self.look.black_and_white:
            downs, rights = (np.arange(n.start, n.stop + 1) - 0.5 for n in (rows, cols))
            rules = [[(down, rights[0]), (down, rights[-1])] for down in downs]
            rules += [[(downs[0], right), (downs[-1], right)] for right in rights]
            for layer, ends in itertools.product(layers, rules):
                yield Line([self.at(layer, *end) for end in ends], palette.ink, cell / 100)

    def labels(self) -> Iterator[Figure]:
        """A box's squares have no chess names, so its lines count from 0."""
        rows, is_box = self.rows[: self.panels.height], self.tour.board.geometry.layers
        left, below = self.cols.start - 0.75, rows.stop - 0.25
        for layer in range(self.panels.count if self.labelled else 0):
            ranks = {(row, left): row if is_box else self.tour.rows - row for row in rows}
            files = {(below, col): col if is_box else file_name(col) for col in self.cols}
            title = {(-0.75, self.cols[-1] / 2): f"layer {layer}"} if is_box else {}
            for names, room in (ranks, 0.8), (files, 1.3), (title, 2):
                longest = max((len(str(name)) for name in names.values()), default=1)
                size = self.cell * min(0.26, room / longest)
                for at, name in names.items():
                    yield Text(self.at(layer, *at), str(name), size, self.palette.faint)

    def moves(self) -> Iterator[Figure]:
        tour = self.tour
        for ends in self._strokes(tour.end, tour.start) if tour.closed else ():
            dots = max(2, round(math.dist(*ends) / (2.03 * self.stroke)))
            for x, y in np.linspace(ends[0], ends[1], dots):
                yield Disc((x, y), self.stroke / 2, self.shade(len(tour)), None, 0, len(tour))
        for step, square in self.square_of.items():
            if target := self.square_of.get(step + 1):
                is_level = square[0] // tour.board.height == target[0] // tour.board.height
                width = self.stroke if is_level else self.stroke / 4
                for ends in self._strokes(square, target):
                    yield Line(ends, self.shade(step), width, step + 1)

    def _strokes(self, source: Square, target: Square) -> list[list[Point]]:
        """What shows of a move: a line, or a stub on each side of a seam."""
        board = self.tour.board
        down, right = target[0] - source[0], target[1] - source[1]
        if board.geometry.wrap:
            offset = self.offsets[board.surface().number(source, target)]
            row, col = source[0] % board.height + offset[1], source[1] + offset[2]
            if not (0 <= row < board.height and 0 <= col < board.cols):
                _, is_turned = board.surface().target(source, offset) or (None, False)
                back = offset[1] if is_turned else -offset[1], -offset[2]
                stubs = self._visible(source, *offset[1:]), self._visible(target, *back)[::-1]
                return list(filter(None, stubs))
        if board.geometry.layers:
            return [[self.centre(source), self.centre(target)]]
        return list(filter(None, [self._visible(source, down, right)]))

    def _visible(self, source: Square, down: int, right: int) -> list[Point]:
        """The part of a move that lies within its first square's panel, if any does."""
        first, last = 0.0, 1.0
        place = source[0] % self.tour.board.height, source[1]
        panel = self.rows[: self.panels.height], self.cols
        for begin, length, lines in zip(place, (down, right), panel, strict=True):
            if not length:
                last *= begin in lines
                continue
            edges = [(edge - 0.5 - begin) / length for edge in (lines.start, lines.stop)]
            first, last = max(first, min(edges)), min(last, max(edges))
        shares = (first, last) if first < last else ()
        return [self.centre(source, down * share, right * share) for share in shares]

    def marks(self) -> Iterator[Figure]:
        tour, cell, palette = self.tour, self.cell, self.palette
        shown = {n: self.centre(at) for n, at in self.square_of.items() if self.shows(at)}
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
                ends = [self.centre((row, col), way * slope, way) for way in (-arm, arm)]
                yield Line(ends, self.palette.cross, 1.4 * self.stroke, len(self.tour))
