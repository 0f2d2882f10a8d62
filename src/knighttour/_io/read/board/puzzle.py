"""Reads a drawn board: squares, holes, clues and ends."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ...._core.proofs.connectivity import cut_off
from ...._errors import InputError, shown
from ...._model.geometry import Geometry
from ...._model.geometry.piece import KNIGHT, one
from ...._model.notation import Square
from ...._model.shape import Shape, read_shape
from ...marks import remark_for
from ..text import tokens
from ..text.decoding import clean
from ..text.layers import check_layers, paragraphs
from ..text.layout import BLANK, Table
from ..text.source import FREE_FORM_BYTES, check_length
from ..text.tokens import Cell, Text
from ..text.versions import without_remarks
from .drawing import SQUARE_MARKS, drawn_lines, table_of, unknown_mark
from .ends import END, START, with_ends_marked

if TYPE_CHECKING:
    from ...._model.geometry import Given


def read_puzzle(
    text: object, hole_mark: object, wanted: Given, more_holes: Iterable[object] = ()
) -> Shape:
    """`wanted` and `more_holes` are what is given beside the file."""
    if not isinstance(text, str):
        raise InputError(f"a drawn board must be text, not {shown(text)}")
    check_length(len(text), FREE_FORM_BYTES)
    mark = tokens.read_hole_mark(hole_mark)
    text, (stated, *_) = without_remarks(clean(text))
    geometry = _agreed(wanted, stated)
    raw = tokens.numbered(text)
    if geometry.layers:
        raw = _layers(raw, mark, geometry.layers)
    if geometry.may_count_on:
        drawing = _with_doubtful_labels(raw, mark, geometry, bool(stated))
    else:
        drawing = _drawing(raw, mark, has_labels=True)
    (rows, cols), clues = drawing.size, drawing.clues
    check_layers([rows], geometry.layers or 1)
    size = rows // (geometry.layers or 1), cols
    public = read_shape(*size, geometry=geometry).public
    holes = [*map(public, drawing.holes), *more_holes]
    if drawing.end:
        last = read_shape(*size, holes, None, geometry).squares
        if clues.setdefault(last, drawing.end) != drawing.end:
            raise InputError(
                f"E marks the end at {drawing.end}, but clue {last} is at {clues[last]}"
            )
    return read_shape(*size, holes, {step: public(at) for step, at in clues.items()}, geometry)


def _agreed(wanted: Given, stated: Given) -> Geometry:
    geometry, its = Geometry(**stated | wanted), Geometry(**wanted | stated)
    if its.leaper not in (KNIGHT, geometry.leaper):
        raise InputError(
            f"the leaper is given as {one(geometry.leaper)}, but the file is for {one(its.leaper)}"
        )
    for name in "wrap", "layers":
        if name in stated and stated[name] != wanted.get(name, stated[name]):
            raise InputError(f"--{name} is {wanted[name]}, but the file says {stated[name]}")
    return geometry


def _layers(text: Text, mark: str | None, layers: int) -> Text:
    """Without what stands between them."""
    blocks = paragraphs(text)
    heights = [len(drawn) for block in blocks if (drawn := drawn_lines(block, mark)[0])]
    if heights[1:]:
        check_layers(heights, layers)
    return {number: line for block in blocks for number, line in block.items()}


class _Drawing(NamedTuple):
    size: tuple[int, int]
    holes: list[Square]
    clues: dict[int, Square]
    end: Square | None


def _with_doubtful_labels(
    raw: Text, mark: str | None, geometry: Geometry, is_stated: bool
) -> _Drawing:
    """Some pieces' clues can count along a row or a column, as labels do."""
    readings = []
    for has_labels in False, True:
        try:
            readings.append(_drawing(raw, mark, has_labels))
        except InputError:
            if has_labels and not readings:
                raise
    if readings[0] != readings[-1] and not is_stated:
        raise InputError(
            "the numbers along the rim may be labels or clues; take labels away, or for clues "
            f"begin the file with the line {remark_for(geometry).strip()!r}"
        )
    return readings[0]


def _drawing(raw: Text, mark: str | None, has_labels: bool) -> _Drawing:
    """Letters mark the ends only where they can be nothing else: no label, remark or square."""
    drawn, prose = drawn_lines(raw, mark)
    try:
        return _understood(table_of(raw, drawn, prose, mark, has_labels), mark)
    except InputError:
        marked = with_ends_marked(drawn, mark)
        # On a line of its own, a letter may as well be a title or a point of the compass.
        if marked == drawn or any(line.strip() in (START, END) for line in marked.values()):
            raise
    return _understood(table_of(raw, marked, prose, mark, has_labels), mark)


def _understood(rows: Table, mark: str | None) -> _Drawing:
    holes, marks = [], set()
    clues: dict[int, Square] = {}
    ends: dict[Cell, Square] = {}
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            if cell == BLANK or tokens.is_hole(cell, mark):
                holes.append((row, col))
            elif cell in (START, END):
                if ends.setdefault(cell, (row, col)) != (row, col):
                    raise InputError(
                        f"letters mark the {'end' if cell == END else 'start'} twice, at "
                        f"{ends[cell]} and {(row, col)}; if one marks holes, say --hole-mark"
                    )
            elif isinstance(cell, str) or cell <= 0:
                marks.add(str(cell))
            elif clues.setdefault(cell, (row, col)) != (row, col):
                raise InputError(
                    f"clue {cell} stands twice, at {clues[cell]} and {(row, col)}; if numbers "
                    "mark the holes and the squares, use other marks such as # and ."
                )
    if START in ends and clues.setdefault(1, ends[START]) != ends[START]:
        raise InputError(f"a letter marks the start at {ends[START]}, but clue 1 is at {clues[1]}")
    if mark is None:
        _check_marks(marks)
        if not (marks or clues or ends):
            raise InputError("every square is a hole; if # marks the squares, say --hole-mark ' '")
    elif not (holes or mark.isascii()) and any(m.isalpha() and not m.isascii() for m in marks):
        raise InputError(f"the board has no {shown(mark)}; if it should, save the file as UTF-8")
    return _Drawing((len(rows), len(rows[0])), holes, clues, ends.get(END))


def check_not_inverted(board: Shape) -> None:
    """Refuse a drawing whose holes hang together like a board, while its squares do not."""
    if board.mask is None or board.clues or board.area - board.squares < max(12, board.area / 3):
        return
    masks = board.mask, board.mask.translate(b"\1\0".ljust(256))
    shapes = (Shape(board.rows, board.cols, mask, None, board.geometry) for mask in masks)
    as_read, inverted = (board.core(cut_off)(shape.graph()) for shape in shapes)
    if as_read and not inverted:
        raise InputError(
            "# seems to mark the squares here, not the holes; name the mark for holes, as with "
            "--hole-mark=. or --hole-mark='#'"
        )


def _check_marks(marks: set[str]) -> None:
    if unknown := sorted(marks - SQUARE_MARKS):
        raise InputError(unknown_mark(unknown[0]))
    if len(marks) > 1:
        names = " and ".join(shown(mark) if mark else "empty cells" for mark in sorted(marks))
        raise InputError(
            f"the board has both {names}, so one of them may mark holes; name the mark for "
            "holes with --hole-mark ('#' if these are all squares)"
        )
