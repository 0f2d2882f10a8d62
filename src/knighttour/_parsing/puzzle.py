"""Reads a drawn board: squares, holes and clues."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .._errors import InputError, shown
from .._shape import Shape, read_shape
from . import tokens
from .decoding import FREE_FORM_BYTES, check_length
from .tokens import Cell, Line

if TYPE_CHECKING:
    from .._notation import Square

_SQUARE_MARKS = {".", "_", "0", ""}
_PROSE = re.compile(r"[^\W\d_]{2}")


def read_puzzle(text: object, hole_mark: object) -> Shape:
    if not isinstance(text, str):
        raise InputError(f"a drawn board must be text, not {shown(text)}")
    check_length(len(text), FREE_FORM_BYTES)
    mark = tokens.read_hole_mark(hole_mark)
    rows = _rows(tokens.clean(text), mark)
    holes, marks = [], set()
    clues: dict[int, Square] = {}
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            if tokens.is_hole(cell, mark):
                holes.append((row, col))
            elif isinstance(cell, str) or cell <= 0:
                marks.add(str(cell))
            elif clues.setdefault(cell, (row, col)) != (row, col):
                raise InputError(
                    f"clue {cell} stands twice, at {clues[cell]} and {(row, col)}; if numbers "
                    "mark the holes and the squares, use other marks such as # and ."
                )
    if mark is None:
        _check_marks(marks)
    return read_shape(len(rows), len(rows[0]), holes, clues)


def _rows(text: str, hole_mark: str | None) -> list[list[Cell]]:
    raw = text.split("\n")
    drawn = [
        (number, line.strip().strip('"'))
        for number, line in enumerate(raw, 1)
        if line.strip() and not _is_prose(line, hole_mark)
    ]
    # Stripping took the tabs off a spreadsheet's rows if they have one filled cell each.
    is_sparse = "\t" in text and all(re.fullmatch(r"\d+|.", line) for _, line in drawn)
    if drawn and not is_sparse and not any(re.search(r"[\s,;|]", line) for _, line in drawn):
        # Without separators, each character is a cell.
        lines = [
            Line(number, [int(c) if c.isdecimal() else c for c in line], [])
            for number, line in drawn
        ]
    else:
        lines = _without_margins(tokens.lines_of(text, hole_mark), hole_mark)
    for line in lines:
        if line.words and len(line.cells) > 2 and len(line.words[0]) == 1 and _inside(line, raw):
            raise InputError(_unknown(line.words[0]))
    return tokens.without_label_columns(tokens.table_of(lines))


def _without_margins(lines: list[Line], hole_mark: str | None) -> list[Line]:
    """Where squares have a mark of their own, empty cells around them are not the board."""
    inner = tokens.trimmed(lines)
    cells = {str(cell) for line in inner for cell in line.cells}
    has_square_marks = bool(cells & _SQUARE_MARKS - {hole_mark})
    return inner if has_square_marks and "" not in cells else lines


def _is_prose(line: str, hole_mark: str | None) -> bool:
    return bool(_PROSE.search(re.sub(f"[xXoO]|{re.escape(hole_mark or 'x')}", "", line)))


def _inside(line: Line, raw: list[str]) -> bool:
    """Whether a lone letter stands among the cells, and not before them as a label."""
    return not raw[line.number - 1].strip(" \t|").startswith(line.words[0])


def _unknown(mark: str) -> str:
    return (
        f"the mark {shown(str(mark))} may be a hole or a square to visit; name the mark for "
        f"holes, as with --hole-mark={mark} or --hole-mark='#'"
    )


def _check_marks(marks: set[str]) -> None:
    if unknown := sorted(marks - _SQUARE_MARKS):
        raise InputError(_unknown(unknown[0]))
    if len(marks) > 1:
        names = " and ".join(shown(mark) if mark else "empty cells" for mark in sorted(marks))
        raise InputError(
            f"the board has both {names}, so one of them may mark holes; name the mark for "
            "holes with --hole-mark ('#' if these are all squares)"
        )
