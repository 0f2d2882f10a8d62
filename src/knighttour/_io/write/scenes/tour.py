"""The figures that show a tour."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator

import numpy as np

from ...._model.notation import Square, file_name
from ...._model.shape import Shape
from ...._model.walk import Walk
from ..look import Look
from .figures import Boxes, Disc, Figure, Line, Point, Scene, Text, opacity
from .lettering import sizes_for
from .line import MOST_SHADES, SMALL_SIDE, THICK, THIN, check_line, line_scene
from .panels import IN_ONE_ROW, Panels
from .strokes import strokes_of, visits_near
from .style import palette_of, shades

LINES_UP_TO = 128  # the longest side on which moves are drawn; beyond it, shaded pixels

_DRAWN_PIXELS, _SHADED_PIXELS = 1536, 1024


def has_lines(board: Shape, look: Look) -> bool:
    return look.line_only or Panels(board, look).side <= LINES_UP_TO


def check_scene(board: Shape, look: Look) -> None:
    if look.line_only:
        check_line(Panels(board, look))
    elif not has_lines(board, look):
        look.refuse(("labels", "line"), f"for up to {LINES_UP_TO} squares a side; use a window")


def scene_of(tour: Walk, look: Look, longest: int | None = None, animated: bool = False) -> Scene:
    """`longest` bounds the size, where the look does not set it."""
    if look.line_only:
        return line_scene(tour, look, longest or _DRAWN_PIXELS, animated)
    if has_lines(tour.board, look):
        is_all_text = look.labels is not None or not look.line
        return _Drawing(tour, look, longest or _DRAWN_PIXELS * (1 + is_all_text)).scene()
    from .shading import levels_of, shaded

    image = shaded(levels_of(tour, look, look.pixels or longest or _SHADED_PIXELS), tour, look)
    return Scene(*image.size, palette_of(look).paper, [], image)


class _Drawing:
    def __init__(self, tour: Walk, look: Look, longest: int) -> None:
        self.tour, self.look, self.palette = tour, look, palette_of(look)
        self.panels = panels = Panels(tour.board, look)
        self.rows, self.cols, side = panels.rows, panels.cols, panels.side
        self.is_small = side <= (IN_ONE_ROW if panels.count > 1 else SMALL_SIDE)
        is_numbered = look.numbers and (self.is_small or not look.line)
        self.has_text = is_numbered or look.labels is not None
        cell: float = max(4, min(64, longest // side))
        margin = cell // 2 if self.is_small else 8
        scale = look.pixels / (side * cell + 2 * margin) if look.pixels else 1
        self.cell, self.margin = cell * scale, margin * scale
        self.width, self.height = (
            max(1, round(lines * self.cell + 2 * self.margin))
            for lines in (panels.wide, panels.tall)
        )
        self.stroke = self.cell * (THIN if self.is_small or self.has_text else THICK)
        self.shades = shades(self.palette.line, min(len(tour), MOST_SHADES))
        self.visits = visits_near(tour, panels)
        every = zip(self.visits.steps.tolist(), self.visits.squares.tolist(), strict=True)
        self.square_of = {n: (row, col) for n, (row, col) in every if self.shows((row, col))}

    def scene(self) -> Scene:
        below, moves = [*self.board(), *self.coordinates()], [*self.moves()]
        figures = [*below, *moves, *self.marks(), *self.crosses()]
        size, part = (self.width, self.height), slice(len(below), len(below) + len(moves))
        return Scene(*size, self.palette.paper, figures, None, self.cell, self.margin, part)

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
        corners = [self.at(layer, rows[0] - 0.5, cols[0] - 0.5) for layer in layers]
        if opacity(palette.light):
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

    def coordinates(self) -> Iterator[Figure]:
        """A box's squares have no chess names, so its lines count from 0."""
        rows, is_box = self.rows[: self.panels.height], self.tour.board.geometry.layers
        left, below = self.cols.start - 0.75, rows.stop - 0.25
        for layer in range(self.panels.count if self.is_small else 0):
            ranks = {(row, left): row if is_box else self.tour.rows - row for row in rows}
            files = {(below, col): col if is_box else file_name(col) for col in self.cols}
            title = {(-0.75, self.cols[-1] / 2): f"layer {layer}"} if is_box else {}
            for names, room in (ranks, 0.8), (files, 1.3), (title, 2):
                longest = max((len(str(name)) for name in names.values()), default=1)
                size = self.cell * min(0.26, room / longest)
                for at, name in names.items():
                    yield Text(self.at(layer, *at), str(name), size, self.palette.faint)

    def moves(self) -> Iterator[Figure]:
        if not self.look.line:
            return
        steps, ends, levels = strokes_of(self.tour, self.panels, self.visits)
        places, last = self.margin + (ends + 0.5) * self.cell, len(self.tour)
        for source, target in places[steps == last]:  # the closing move is dotted
            dots = max(2, round(math.dist(source, target) / (2.03 * self.stroke)))
            for x, y in np.linspace(source, target, dots).tolist():
                yield Disc((x, y), self.stroke / 2, self.shade(last), None, 0, last)
        for step, points, is_level in zip(steps.tolist(), places.tolist(), levels, strict=True):
            if step < last:
                width = self.stroke if is_level else self.stroke / 4
                yield Line(list(map(tuple, points)), self.shade(step), width, step + 1)

    def marks(self) -> Iterator[Figure]:
        tour, cell, palette, line = self.tour, self.cell, self.palette, self.look.line
        # Without the line, text that is copied from the picture must not spell the answer.
        visits = sorted(self.square_of.items(), key=lambda visit: visit[0 if line else 1])
        shown = {step: self.centre(square) for step, square in visits}
        radius, texts = self.lettering(shown) if self.has_text else (cell * 0.13, {})
        ring = min(cell * 0.46, max(cell * 0.36, radius + cell * 0.1))
        ring = ring if self.has_text else max(ring, min(6, self.margin))
        if len(tour) in shown and line:
            x, y = shown[len(tour)]
            signs = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
            corners = [(x + right * ring, y + down * ring) for right, down in signs]
            yield Line(corners, self.shade(len(tour)), self.stroke, len(tour))
        if 1 in shown:
            yield Disc(shown[1], ring, None, palette.start, self.stroke / (2 - line), 1)
        for step, place in shown.items():
            is_clue = step in tour.board.clues
            if step in texts:
                fill, ink = (palette.ink, palette.blank)[:: 1 if is_clue else -1]
                if line or is_clue:
                    yield Disc(
                        place,
                        radius,
                        fill,
                        self.shade(step) if line else None,
                        self.stroke / 2,
                        step,
                    )
                if self.look.color and not (line or is_clue or self.look.color[1:]):
                    ink = self.look.color[0]
                yield Text(place, *texts[step], ink, step, self.look.font)
            elif is_clue:
                yield Disc(place, 2 * radius, palette.ink, None, 0, step)

    def lettering(self, steps: Collection[int]) -> tuple[float, dict[int, tuple[str, float]]]:
        """The radius of the discs, and each step's text with its size."""
        look, cell = self.look, self.cell
        if look.labels is not None:
            labels = {step: look.labels[step - 1] for step in steps}
            radius, room, full = (0.34, 0.58, 0.38) if look.line else (0.41, 0.78, 0.52)
            sizes = sizes_for(labels.values(), look.font, room * cell, full * cell)
            return radius * cell, {step: (label, sizes[label]) for step, label in labels.items()}
        digits = len(str(max(steps, default=0)))
        radius, size = (
            (0.25 if digits < 4 else 0.34),
            0.26 if digits < 3 else min(0.21, 1.1 / digits),
        )
        if not look.line:
            radius, size = 0.41, min(0.42, 1.25 / digits)
        return radius * cell, {step: (str(step), size * cell) for step in steps}

    def crosses(self) -> Iterator[Figure]:
        """On the squares that it skips."""
        if not self.tour.skips:
            return
        visited, arm = set(self.square_of.values()), 0.2 if self.is_small else 0.35
        for row, col in itertools.product(self.rows, self.cols):
            if (row, col) in visited or not self.tour.board.has((row, col)):
                continue
            for slope in -1, 1:
                ends = [self.centre((row, col), way * slope, way) for way in (-arm, arm)]
                yield Line(ends, self.palette.cross, 1.4 * self.stroke, len(self.tour))
