"""The few kinds of figure that make up a picture, which each format draws in its own way.

Lengths are in pixels, from the top left. A figure's `step` is when it appears in an animation.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

POINTS = 0.75  # to a pixel, at 96 dpi
BASELINE = 0.35  # ems below a text's centre, which centres its digits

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


class Trail(NamedTuple):
    """One path of up to a million points. They are in squares, which keeps their numbers short."""

    points: NDArray[Any]
    jumps: NDArray[Any]  # for each point, whether the pen is lifted on the way to it
    origin: float
    unit: float
    colour: str
    width: float
    step: int = 0

    @property
    def is_loop(self) -> bool:
        return bool((self.points[0] == self.points[-1]).all() and not self.jumps[1:].any())

    def in_pixels(self) -> Trail:
        return self._replace(points=self.origin + self.unit * self.points, origin=0, unit=1)

    def spelled(self, jump: str, stroke: str) -> str:
        """By a template for each point, which takes its x and y as `%s`."""
        template = "".join(map((stroke, jump).__getitem__, self.jumps.tolist()))
        if (whole := self.points.astype(int)).size and (whole == self.points).all():
            return template % tuple(whole.ravel().tolist())
        return template.replace("%s", "%.10g") % tuple(self.points.round(4).ravel().tolist())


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
    font: str | None = None  # a file, if the user names one


Figure = Boxes | Line | Trail | Disc | Text


class Scene(NamedTuple):
    width: int
    height: int
    paper: str
    figures: list[Figure]
    image: Image | None = None  # in their place, for a large board
    cell: float = 1
    margin: float = 0
    moves: slice = slice(0)  # which of the figures show the moves

    @property
    def is_translucent(self) -> bool:
        return self.image.has_transparency_data if self.image else opacity(self.paper) < 1

    def joined(self) -> Iterator[Figure]:
        """The paper, if it shows; and the figures, with lines that continue one another as one."""
        if opacity(self.paper) and not self.image:
            yield Boxes([(0, 0)], (self.width, self.height), self.paper)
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


def rgba(colour: str) -> bytes:
    return bytes.fromhex(f"{colour[1:]}ff"[:8])


def opacity(colour: str) -> float:
    return round(rgba(colour)[3] / 255, 3)
