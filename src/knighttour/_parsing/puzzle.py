"""Reads a drawn board: squares, holes and clues. Whatever is drawn must be part of it."""

from __future__ import annotations

import re
from itertools import pairwise

from .._core.exact.reach import cut_off
from .._core.problem import Problem
from .._errors import InputError, shown
from .._notation import Square
from .._piece import KNIGHT
from .._shape import Shape, read_shape
from . import layout, tokens
from .decoding import clean
from .layout import BLANK, Table
from .source import FREE_FORM_BYTES, check_length
from .tokens import Line
from .versions import without_remarks

_SQUARE_MARKS = {".", "_", "0", ""}
_PROSE = re.compile(r"[^\W\d_]{2}")
_ROW_LABEL = re.compile(r"(?i)\s*(?:row|rank|line)\s*\d+\s*:")
_REMARK = re.compile(r"\s(?:#|//)\s*[^\W\d_]{2}.*")
_CODE = re.compile(r"[\[{]|, \S")
_BLANKS_ADVICE = "; if what is missing are holes, draw them as # or say --hole-mark ' '"


def read_puzzle(text: object, hole_mark: object) -> Shape:
    if not isinstance(text, str):
        raise InputError(f"a drawn board must be text, not {shown(text)}")
    check_length(len(text), FREE_FORM_BYTES)
    mark = tokens.read_hole_mark(hole_mark)
    text, leaper = without_remarks(clean(text))
    rows = _table(text, mark)
    holes, marks = [], set()
    clues: dict[int, Square] = {}
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            if cell == BLANK or tokens.is_hole(cell, mark):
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
        if not marks and not clues:
            raise InputError("every square is a hole; if # marks the squares, say --hole-mark ' '")
    return read_shape(len(rows), len(rows[0]), holes, clues, leaper or KNIGHT)


def check_not_inverted(board: Shape) -> None:
    """Refuse a drawing whose holes hang together like a board, while its squares do not."""
    if board.mask is None or board.clues or board.area - board.squares < max(12, board.area / 3):
        return
    masks = board.mask, board.mask.translate(b"\1\0".ljust(256))
    as_read, inverted = (
        Problem(board.rows, board.cols, m, None, None, False, None, board.leaper) for m in masks
    )
    if cut_off(as_read) and not cut_off(inverted):
        raise InputError(
            "# seems to mark the squares here, not the holes; name the mark for holes, as with "
            "--hole-mark=. or --hole-mark='#'"
        )


def _table(text: str, hole_mark: str | None) -> Table:
    raw = dict(enumerate(text.split("\n"), 1))
    drawn, prose = _drawn_lines(raw, hole_mark)
    if _is_compact([line for line in drawn.values() if line.strip()], hole_mark):
        lines = [_characters(number, line) for number, line in drawn.items()]
    else:
        lines = tokens.lines_of(drawn.items(), hole_mark)
    for line in lines:
        if line.words and len(line.cells) > 2 and _has_letter_inside(line, raw[line.number]):
            raise InputError(_unknown(line.words[0]))
    blank = {line.number for line in lines if not line.cells and not line.words}
    lines = [line for line in lines if len(line.cells) > len(line.words)]
    if not lines:
        raise InputError("found no table of numbers or marks")
    lines = _without_spreadsheet_margins(_without_size_line(lines), bool(prose), text, hole_mark)
    lines = layout.without_label_columns(layout.without_label_lines(lines))
    if not lines:
        raise InputError("found only labels, and no table of numbers or marks")
    _check_prose(prose, lines, raw)
    table = _cells(lines, raw, hole_mark)
    return _with_blank_rows(table, lines, blank, hole_mark)


def _drawn_lines(raw: dict[int, str], hole_mark: str | None) -> tuple[dict[int, str], list[int]]:
    """The lines without their labels and remarks, and the numbers of those that are prose."""
    drawn, prose = {}, []
    marks = re.compile(f"(?i)[xo]|\\b(?:nan|none|null|na)\\b|{re.escape(hole_mark or 'x')}")
    for number, line in raw.items():
        line = _REMARK.sub("", line)
        if label := _ROW_LABEL.match(line) or re.match(r"[\w ]+=\s*(?=[\[{])", line):
            line = " " * label.end() + line[label.end() :]
        if _PROSE.search(marks.sub("", line)):
            prose.append(number)
        elif not tokens.is_rule(line, hole_mark):
            is_quoted = line.count('"') == 2 and line.strip()[0] == line.strip()[-1] == '"'
            drawn[number] = line.strip()[1:-1] if is_quoted else line
    return drawn, prose


def _is_compact(lines: list[str], hole_mark: str | None) -> bool:
    """Whether each character is a cell."""
    if any(re.search(r"[,;|\[\]{}&]|\S\t|^\t(?!\S{2})", line) for line in lines):
        return False
    rows = [line.split() for line in lines if not re.fullmatch(r"\s*\d+\s+\d+\s*", line)]
    if all(len(words) == 1 for words in rows):
        return bool(rows)
    words = {word for words in rows for word in words} - {hole_mark}
    marks = {word for word in words if not re.fullmatch(r"-?[1-9]\d*(?:\.0*)?|0\.0*", word)}
    if len({len(word) for word in words}) == 1:  # columns of one width may pad their numbers
        marks = {word for word in marks if not (word.isdecimal() and int(word))}
    is_mixed = any(len(set(word)) > 1 and not word.isalnum() for word in marks)
    # In a spaced drawing, one mark is always drawn alike.
    return is_mixed or len(marks) > len({word[0] for word in marks})


def _characters(number: int, line: str) -> Line:
    if re.fullmatch(r"\s*[1-9]\d*\s+[1-9]\d*\s*", line) and number == 1:
        return Line(number, list(map(int, line.split())), [])  # perhaps the size
    places = [place for place, letter in enumerate(line) if not letter.isspace()]
    cells = [int(line[place]) if line[place].isdecimal() else line[place] for place in places]
    return Line(number, list(cells), [], [(2 * place, 2 * place + 1) for place in places])


def _has_letter_inside(line: Line, raw: str) -> bool:
    """Whether a lone letter stands among the cells, and not before them as a label."""
    return len(line.words[0]) == 1 and not raw.strip(" \t|").startswith(line.words[0])


def _without_size_line(lines: list[Line]) -> list[Line]:
    first, *rest = lines
    size = {len(rest), max((len(line.cells) for line in rest), default=0)}
    is_size = len(first.cells) <= 2 < max(size) and set(first.cells) == size
    return rest if is_size and len(first.cells) != len(rest[0].cells) else lines


def _without_spreadsheet_margins(
    lines: list[Line], has_title: bool, text: str, hole_mark: str | None
) -> list[Line]:
    """Empty cells around a board whose squares have a mark: dropped only where they frame it."""
    filled = [line for line in lines if line.filled]
    inner = layout.without_margins(filled)
    cells = {str(cell) for line in inner for cell in line.cells}
    if "" in cells or not cells & _SQUARE_MARKS - {hole_mark}:
        return lines
    is_frame = has_title or len(filled) < len(lines) or _CODE.search(text)
    return inner if is_frame or inner == lines else lines


def _check_prose(prose: list[int], lines: list[Line], raw: dict[int, str]) -> None:
    width = layout.usual_width(lines)
    for number in prose:
        marks = len(re.findall(r"(?<![\w.])[.#_0](?!\w)", raw[number]))
        if lines[0].number < number < lines[-1].number or marks > max(2, width / 2):
            raise InputError(f"line {number} has words where the board is drawn")


def _cells(lines: list[Line], raw: dict[int, str], hole_mark: str | None) -> Table:
    ordered, placed = layout.by_order(lines), layout.by_position(lines)
    if placed is None:
        if ordered is None:
            raise layout.ragged(lines)
        return ordered
    # In a quoted text, often only the first line lacks the indent.
    later_rows = {tuple(cell == BLANK for cell in row) for row in placed[1:]}
    if ordered and len(later_rows) == 1 and placed[0][0] != BLANK and _is_solid(placed):
        return ordered
    # Short rows alone may be slips, unless blanks are seen to be meant.
    are_meant = hole_mark == "" or len({len(raw[line.number]) for line in lines}) == 1
    if not ordered and not are_meant and _is_solid(placed) and all(r[0] != BLANK for r in placed):
        raise layout.ragged(lines, _BLANKS_ADVICE)
    return placed


def _is_solid(table: Table) -> bool:
    """Whether no row has a blank between two cells."""
    shapes = ("".join(" " if cell == BLANK else "." for cell in row) for row in table)
    return not any(" " in shape.strip() for shape in shapes)


def _with_blank_rows(table: Table, lines: list[Line], blank: set[int], mark: str | None) -> Table:
    gaps = [len(blank.intersection(range(a.number, b.number))) for a, b in pairwise(lines)]
    if len(set(gaps)) <= 1:  # none, or double spacing
        return table
    if mark != "":
        raise InputError(
            f"line {lines[gaps.index(max(gaps))].number + 1} is blank, so the file may hold two "
            "boards; if it is a row of holes, draw them as # or say --hole-mark ' '"
        )
    empty: Table = [[BLANK] * len(table[0])]
    return [
        each for row, gap in zip(table, [*gaps, 0], strict=True) for each in [row, *empty * gap]
    ]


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
