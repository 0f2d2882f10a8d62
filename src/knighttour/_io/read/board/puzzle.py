"""Reads a drawn board: squares, holes, clues and ends."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...._core.graph import grid
from ...._core.proofs.connectivity import cut_off
from ...._errors import InputError, shown
from ...._model.notation import Square
from ...._model.piece import KNIGHT, WAZIR, Leaper, one
from ...._model.shape import Shape, read_shape
from ...marks import leaper_remark
from ..text import tokens
from ..text.decoding import clean
from ..text.layout import BLANK, Table
from ..text.source import FREE_FORM_BYTES, check_length
from ..text.tokens import Cell
from ..text.versions import without_remarks
from .drawing import SQUARE_MARKS, drawn_lines, table_of, unknown_mark
from .ends import END, START, with_ends_marked


def read_puzzle(
    text: object, hole_mark: object, leaper: Leaper | None = None, more_holes: Iterable[object] = ()
) -> Shape:
    """`leaper` and `more_holes` are what is given beside the file."""
    if not isinstance(text, str):
        raise InputError(f"a drawn board must be text, not {shown(text)}")
    check_length(len(text), FREE_FORM_BYTES)
    mark = tokens.read_hole_mark(hole_mark)
    text, (stated, *_) = without_remarks(clean(text))
    if leaper and stated not in (None, KNIGHT, leaper):
        raise InputError(f"the leaper is given as {one(leaper)}, but the file is for {one(stated)}")
    leaper = leaper or stated or KNIGHT
    drawing = (
        _drawing(text, mark, has_labels=True) if leaper != WAZIR else _wazirs(text, mark, stated)
    )
    size, holes, clues = drawing.size, [*drawing.holes, *more_holes], drawing.clues
    if drawing.end:
        last = read_shape(*size, holes).squares
        if clues.setdefault(last, drawing.end) != drawing.end:
            raise InputError(
                f"E marks the end at {drawing.end}, but clue {last} is at {clues[last]}"
            )
    return read_shape(*size, holes, clues, leaper)


class _Drawing(NamedTuple):
    size: tuple[int, int]
    holes: list[Square]
    clues: dict[int, Square]
    end: Square | None


def _wazirs(text: str, mark: str | None, stated: Leaper | None) -> _Drawing:
    """Only a wazir's clues can count along a row or a column, as labels do."""
    readings = []
    for has_labels in False, True:
        try:
            readings.append(_drawing(text, mark, has_labels))
        except InputError:
            if has_labels and not readings:
                raise
    if readings[0] != readings[-1] and not stated:
        raise InputError(
            "the numbers along the rim may be labels or clues; take labels away, or for clues "
            f"begin the file with the line {leaper_remark(WAZIR).strip()!r}"
        )
    return readings[0]


def _drawing(text: str, mark: str | None, has_labels: bool) -> _Drawing:
    """Letters mark the ends only where they can be nothing else: no label, remark or square."""
    raw = dict(enumerate(text.split("\n"), 1))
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
    as_read, inverted = (grid(board.rows, board.cols, m, board.leaper) for m in masks)
    if cut_off(as_read) and not cut_off(inverted):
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
