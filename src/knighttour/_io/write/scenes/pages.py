"""A booklet's A4 pages: as many boards on each as leave room to write in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...._model.geometry import WRAPS
from ...._model.geometry.piece import KNIGHT, name_of, one, spelling_of, title_of
from ...._model.shape import Shape
from ...._model.walk import Walk
from ..look import Look
from .board import Grid
from .figures import Figure, Point, Scene, Text
from .lettering import sizes_for
from .panels import Panels
from .style import palette_of

_WIDTH, _HEIGHT = 793, 1122  # pixels
_LEFT, _TOP, _WIDE, _TALL = 44, 112, 705, 954  # the part for the boards
_GAP, _CAPTION = 24, 22
_NARROWEST = 130  # which a caption needs
_PUZZLE_CELLS, _SOLUTION_CELLS = (32, 56), (18, 28)  # the least that is wanted, and the most

Puzzles = Sequence[tuple[Walk, str]]


class _Slot(NamedTuple):
    """An even share of a page, so that boards of one size line up."""

    wide: float
    tall: float
    cell: float


def heading_for(puzzles: Puzzles) -> str:
    first, *others = {tour.board.leaper for tour, _ in puzzles}
    return "Tour puzzles" if others else f"{title_of(first)} puzzles"


def booklet_pages(
    puzzles: Puzzles, look: Look, with_clues: bool, with_solutions: bool
) -> Iterator[Scene]:
    palette, number = palette_of(look.but(black_and_white=True)), 0
    first, *others = {tour.board.leaper for tour, _ in puzzles}
    move = "a move" if others else f"{one(first)}'s move"
    rule = f"Number the empty squares so that each is {move} from the one before."
    sections = [(False, heading_for(puzzles), rule)] * with_clues
    sections += [(True, "Solutions", "The clues are shaded.")] * with_solutions
    for is_solved, heading, remark in sections:
        for figures in _section(puzzles, look, is_solved):
            number += 1
            for text, y, size in (heading, 58, 24), (remark, 88, 13), (str(number), 1080, 12):
                figures.append(_fitted(text, (_WIDTH / 2, y), _WIDE, size, palette.ink))
            yield Scene(_WIDTH, _HEIGHT, palette.paper, figures)


def _section(puzzles: Puzzles, look: Look, is_solved: bool) -> Iterator[list[Figure]]:
    slots = [
        _slot(tour.board, _SOLUTION_CELLS if is_solved else _PUZZLE_CELLS) for tour, _ in puzzles
    ]
    figures: list[Figure] = []
    for number, (place, slot) in enumerate(zip(_places(slots), slots, strict=True), 1):
        if figures and place == (0, 0):
            yield figures
            figures = []
        tour, grade = puzzles[number - 1]
        middle, top = _LEFT + place[0] + slot.wide / 2, _TOP + place[1] + _CAPTION
        left = middle - Panels(tour.board).wide * slot.cell / 2
        grid = Grid(tour.board, look, slot.cell, (left, top))
        caption = (
            f"Solution {number}" if is_solved else f"Puzzle {number}: {grade}{_rules(tour.board)}"
        )
        figures.append(_fitted(caption, (middle, top - 13), slot.wide - 8, 13, grid.palette.ink))
        figures += [*grid.tints()] * is_solved + [*grid.rules()]
        figures += grid.steps(enumerate(tour, 1) if is_solved else tour.board.clues.items())
    yield figures


def _slot(board: Shape, cells: tuple[int, int]) -> _Slot:
    panels, (least, most) = Panels(board), cells
    wide = _WIDE / max(1, _WIDE // max(panels.wide * least + _GAP, _NARROWEST))
    tall = _TALL / max(1, _TALL // (panels.tall * least + _GAP + _CAPTION))
    fitting = (wide - _GAP) / panels.wide, (tall - _GAP - _CAPTION) / panels.tall
    return _Slot(wide, tall, min(most, *fitting))


def _places(slots: Iterable[_Slot]) -> Iterator[Point]:
    """As words fill lines and pages. A page begins at (0, 0)."""
    x = y = bottom = 0.0
    for slot in slots:
        if round(x + slot.wide) > _WIDE:
            x, y = 0, bottom
        if round(y + slot.tall) > _TALL:
            x = y = bottom = 0
        yield x, y
        x, bottom = x + slot.wide, max(bottom, y + slot.tall)


def _rules(board: Shape) -> str:
    """Where they are not those of chess."""
    words = f", {WRAPS[board.geometry.wrap]}" if board.geometry.wrap else ""
    words += f", {board.geometry.layers} layers" if board.geometry.layers else ""
    if board.leaper == KNIGHT:
        return words
    name, leaps = name_of(board.leaper), spelling_of(board.leaper)
    return f"{words}, {name}" + f" ({leaps})" * name.isalpha()


def _fitted(text: str, centre: Point, room: float, size: float, ink: str) -> Text:
    return Text(centre, text, sizes_for([text], None, room, size)[text], ink)
