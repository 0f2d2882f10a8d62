"""The few kinds of figure that make up a picture, which each format draws in its own way.

Lengths are in pixels, from the top left. A figure's `step` is when it appears in an animation.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

DIGIT_WIDTH, DIGIT_DROP = 0.556, 0.35  # of Helvetica, in ems; the drop centres it

Point = tuple[float, float]


class Boxes(NamedTuple):
    corners: list[Point]
    size: Point
    colour: str
    step: int = 0


class Line(NamedTuple):
    points: list[Point]
    colour: str
    width: float
    step: int = 0


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: str | None
    outline: str | None
    width: float
    step: int


class Text(NamedTuple):
    centre: Point
    text: str
    size: float
    colour: str
    step: int = 0


Figure = Boxes | Line | Disc | Text


class Scene(NamedTuple):
    width: int
    height: int
    figures: list[Figure]
    image: Image | None = None  # in their place, for a large board
    cell: float = 1
    margin: float = 0

    def joined(self) -> Iterator[Figure]:
        """The figures, with lines that continue one another made one."""
        run: Line | None = None
        for figure in self.figures:
            if run and isinstance(figure, Line) and _continues(run, figure):
                run.points.extend(figure.points[1:])
                continue
            if run:
                yield run
            run = figure._replace(points=[*figure.points]) if isinstance(figure, Line) else None
            if not run:
                yield figure
        if run:
            yield run


def _continues(run: Line, line: Line) -> bool:
    is_alike = (run.colour, run.width) == (line.colour, line.width)
    return is_alike and run.points[-1] == line.points[0] and len(run.points) < 200
