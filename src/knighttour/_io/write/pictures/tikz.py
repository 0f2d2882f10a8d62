"""Scenes in TikZ: a picture to `\\input` in LaTeX, or pages as a whole document."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from ..scenes.figures import (
    BASELINE,
    POINTS,
    Boxes,
    Disc,
    Figure,
    Line,
    Point,
    Scene,
    Text,
    Trail,
    opacity,
    rgba,
)

_LONGEST_LINE = 100_000  # characters; TeX reads a line into a buffer of twice as many
_ESCAPES = str.maketrans(
    {
        **{mark: "\\" + mark for mark in "#$%&_{}"},
        **{mark: f"{{{mark}}}" for mark in "-`',"},  # or they would join as ligatures
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
    }
)
_PAGES = r"""% {title}.
\documentclass{{article}}
\usepackage[a4paper, margin=0pt]{{geometry}}
\usepackage{{tikz}}
\pagestyle{{empty}}
\begin{{document}}
{pages}
\end{{document}}
{carried}"""


def picture(scene: Scene, title: str, carried: str = "") -> str:
    head, body = rf"% {title}. It needs \usepackage{{tikz}}.", _environment(scene)
    if len(carried) > _LONGEST_LINE:
        return f"{head}\n{body}\n\\endinput\n{_comments(carried)}"
    return f"{head}\n{_comments(carried)}{body}\n"


def document(pages: Iterable[Scene], title: str, carried: str) -> bytes:
    body = "\n\\newpage\n".join(rf"\noindent{_environment(page)}" for page in pages)
    return _PAGES.format(title=title, pages=body, carried=_comments(carried)).encode()


def _comments(text: str) -> str:
    return "".join(f"% {line}\n" for line in text.splitlines())


def _environment(scene: Scene) -> str:
    lines = [
        rf"\begin{{tikzpicture}}[x={POINTS}bp, y=-{POINTS}bp, line cap=round, line join=round]",
        r"\tracinglostchars=3 % a glyph that the font lacks is an error",
        rf"\useasboundingbox (0,0) rectangle {_at((scene.width, scene.height))};",
        *map(_command, scene.joined()),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _paint(part: str, colour: str) -> str:
    solid = "{}={{rgb,255:red,{};green,{};blue,{}}}".format(part, *rgba(colour))
    return solid + f", {part} opacity={opacity(colour)}" * (opacity(colour) < 1)


def _pen(colour: str, width: float) -> str:
    return f"{_paint('draw', colour)}, line width={_length(width)}"


def _at(point: Point) -> str:
    return f"({point[0]:.2f},{point[1]:.2f})"


def _length(pixels: float) -> str:
    return f"{pixels * POINTS:.3f}bp"


def _command(figure: Figure) -> str:
    match figure:
        case Boxes(corners, size, colour):
            boxes = " ".join(f"{_at(corner)} rectangle +{_at(size)}" for corner in corners)
            return textwrap.fill(rf"\path[{_paint('fill', colour)}] {boxes};", 100)
        case Line(points, colour, width):
            path = " -- ".join(map(_at, points))
            return textwrap.fill(rf"\path[{_pen(colour, width)}] {path};", 100)
        case Trail(colour=colour, width=width):  # in pixels, as TeX has no number over 16,383
            path = figure.in_pixels().spelled("\n(%s,%s)", " --\n(%s,%s)")
            return rf"\path[{_pen(colour, width)}]{path}{' -- cycle' * figure.is_loop};"
        case Disc(centre, radius, fill, outline, width):
            style = [_paint("fill", fill)] if fill else []
            style += [_pen(outline, width)] if outline else []
            return rf"\path[{', '.join(style)}] {_at(centre)} circle[radius={_length(radius)}];"
        case Text((x, y), text, size, colour):
            style = [_paint("text", colour), f"scale={size * POINTS / 10:.3f}", "anchor=base"]
            style.append(r"font=\fontsize{10}{10}\sffamily")
            base = _at((x, y + BASELINE * size))
            return rf"\node[{', '.join(style)}] at {base} {{{text.translate(_ESCAPES)}}};"
