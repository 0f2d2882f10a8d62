"""The figures that show a board for print: its holes and clues, or a whole solution."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from ...._model.notation import Square
from ...._model.shape import Shape
from ..look import Look
from .figures import Boxes, Disc, Figure, Point, Scene, Text
from .lettering import sizes_for
from .panels import Panels
from .style import mixed, palette_of, shades

_MARGIN = 6  # pixels


def board_scene(board: Shape, look: Look) -> Scene:
    panels = Panels(board, look)
    cell = max(12, min(48, 960 // panels.side))
    scale = look.pixels / (panels.side * cell + 2 * _MARGIN) if look.pixels else 1
    width, height = (round((n * cell + 2 * _MARGIN) * scale) for n in (panels.wide, panels.tall))
    grid = Grid(board, look, cell * scale, (_MARGIN * scale, _MARGIN * scale))
    figures = [*grid.rules(), *grid.steps(board.clues.items())]
    return Scene(max(1, width), max(1, height), grid.palette.paper, figures)


class Grid:
    def __init__(self, board: Shape, look: Look, cell: float, origin: Point) -> None:
        self.board, self.look, self.cell, self.origin = board, look, cell, origin
        self.panels, self.palette = Panels(board, look), palette_of(look.but(black_and_white=True))

    def at(self, layer: int, row: int, col: int, shift: float = 0) -> Point:
        x, y = self.panels.place(layer, row, col)
        return self.origin[0] + x * self.cell + shift, self.origin[1] + y * self.cell + shift

    def corner(self, square: Square, shift: float = 0) -> Point:
        return self.at(*divmod(square[0], self.board.height), square[1], shift)

    def rules(self) -> Iterator[Figure]:
        """And the holes."""
        panels, cell, ink = self.panels, self.cell, self.palette.line[-1]
        rows, cols, layers = panels.rows[: panels.height], panels.cols, range(panels.count)
        for width, levels, uprights in (
            (max(cell / 48, 1 / 3), rows[1:], cols[1:]),
            (cell / 16, (rows.start, rows.stop), (cols.start, cols.stop)),
        ):
            across = [self.at(n, row, cols.start, -width / 2) for n in layers for row in levels]
            down = [self.at(n, rows.start, col, -width / 2) for n in layers for col in uprights]
            yield from self.boxes(across, (len(cols) * cell + width, width), ink)
            yield from self.boxes(down, (width, len(rows) * cell + width), ink)
        holes = itertools.filterfalse(self.board.has, itertools.product(panels.rows, cols))
        yield from self.boxes(list(map(self.corner, holes)), (cell, cell), ink)

    def tints(self) -> Iterator[Figure]:
        """Under the clues, which tells them from the rest of a solution."""
        tint = mixed(self.palette.blank, self.palette.ink, 0.17)
        return self.boxes([*map(self.corner, self.board.clues.values())], (self.cell,) * 2, tint)

    def boxes(self, corners: list[Point], size: Point, colour: str) -> Iterator[Figure]:
        if corners:
            yield Boxes(corners, size, colour)

    def steps(self, steps: Iterable[tuple[int, Square]]) -> Iterator[Figure]:
        look, cell, panels, last = self.look, self.cell, self.panels, self.board.squares
        shown = {n: at for n, at in steps if at[0] in panels.rows and at[1] in panels.cols}
        colours = shades(self.palette.line, min(last, 256)) if look.color else [self.palette.ink]
        labels = {step: look.labels[step - 1] for step in shown} if look.labels else {}
        sizes = sizes_for(labels.values(), look.font, 0.85 * cell, 0.55 * cell)
        size = cell * min(0.5, 1.3 / len(str(last)))
        for step, square in shown.items():
            centre, ink = self.corner(square, cell / 2), colours[(step - 1) * len(colours) // last]
            if labels:
                yield Text(centre, labels[step], sizes[labels[step]], ink, 0, look.font)
            elif look.numbers:
                yield Text(centre, str(step), size, ink)
            else:
                yield Disc(centre, cell / 6, ink, None, 0, 0)
