"""A tour as a TikZ picture, to `\\input` in LaTeX."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from ...._errors import InputError
from ...._model.geometry.piece import one
from ...._model.walk import Walk
from ..embedded import carried_path
from ..look import Look
from .figures import Boxes, Disc, Figure, Line, Point, Text
from .panels import Panels
from .pdf import POINTS
from .scene import scene_of
from .style import rgb

_LONGEST_SIDE = 64  # for TeX's memory
_FITS_A_PAGE = 420  # pixels


def write_tikz(tour: Walk, look: Look) -> Iterator[bytes]:
    if Panels(tour.board, look).side > _LONGEST_SIDE:
        raise InputError(f"tikz has a limit of {_LONGEST_SIDE} squares a side; use pdf or a window")
    look = Look(look.window, look.black_and_white, look.numbers, look.pixels or _FITS_A_PAGE)
    lines = [
        rf"% {one(tour.board.leaper).capitalize()}'s tour. It needs \usepackage{{tikz}}.",
        f"% {carried_path(tour, look)}",
        rf"\begin{{tikzpicture}}[x={POINTS}bp, y=-{POINTS}bp, line cap=round, line join=round]",
        *(textwrap.fill(_command(figure), 100) for figure in scene_of(tour, look).joined()),
        r"\end{tikzpicture}",
    ]
    return iter(["\n".join(lines).encode() + b"\n"])


def _colour(colour: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*rgb(colour))


def _at(point: Point) -> str:
    return f"({point[0]:.2f},{point[1]:.2f})"


def _length(pixels: float) -> str:
    return f"{pixels * POINTS:.2f}bp"


def _command(figure: Figure) -> str:
    match figure:
        case Boxes(corners, size, colour):
            boxes = " ".join(f"{_at(corner)} rectangle +{_at(size)}" for corner in corners)
            return rf"\path[fill={_colour(colour)}] {boxes};"
        case Line(points, colour, width):
            path = " -- ".join(map(_at, points))
            return rf"\path[draw={_colour(colour)}, line width={_length(width)}] {path};"
        case Disc(centre, radius, fill, outline, width):
            style = [f"fill={_colour(fill)}"] if fill else []
            style += [f"draw={_colour(outline)}, line width={_length(width)}"] if outline else []
            return rf"\path[{', '.join(style)}] {_at(centre)} circle[radius={_length(radius)}];"
        case Text(centre, text, size, colour):
            style = [f"text={_colour(colour)}", f"scale={size * POINTS / 10:.3f}", "inner sep=0"]
            font = r"font=\fontsize{10}{10}\sffamily"
            return rf"\node[{', '.join(style)}, {font}] at {_at(centre)} {{{text}}};"
