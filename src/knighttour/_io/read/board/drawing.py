"""From a drawn board to its table of cells. Whatever is drawn must be part of it."""

from __future__ import annotations

import re
from itertools import pairwise

from ...._errors import InputError, shown
from ..text import layout, tokens
from ..text.layout import BLANK, Table
from ..text.tokens import Line, Text
from .ends import LETTERS

SQUARE_MARKS = {".", "_", "0", ""}
_ROW_WITH_BOTH_ENDS = re.compile(r"\s*(?=\S{3})[.#_\d]*(?:[SKN]E|E[SKN])[.#_\d]*\s*")
_PROSE = re.compile(r"[^\W\d_]{2}")
_ROW_LABEL = re.compile(r"(?i)\s*(?:row|rank|line)\s*\d+\s*:")
_REMARK = re.compile(r"\s(?:#|//)\s*[^\W\d_]{2}.*")
_CODE = re.compile(r"[\[{]|, \S")
_BLANKS_ADVICE = "; if what is missing are holes, draw them as # or say --hole-mark ' '"


def table_of(
    raw: Text, drawn: Text, prose: list[int], hole_mark: str | None, has_labels: bool
) -> Table:
    if _is_compact([line for line in drawn.values() if line.strip()], hole_mark):
        lines = [_characters(number, line) for number, line in drawn.items()]
    else:
        lines = tokens.lines_of(drawn.items(), hole_mark)
    _check_letters(lines, raw)
    blank = {line.number for line in lines if not line.cells and not line.words}
    lines = [line for line in lines if len(line.cells) > len(line.words)]
    if not lines:
        raise InputError("found no table of numbers or marks")
    lines = _without_spreadsheet_margins(_without_size_line(lines), bool(prose), raw, hole_mark)
    if has_labels:
        lines = layout.without_label_columns(layout.without_label_lines(lines))
    if not lines:
        raise InputError("found only labels, and no table of numbers or marks")
    _check_prose(prose, lines, raw)
    if hole_mark != "":
        _check_no_spacer(prose, lines, raw)
    table = _cells(lines, raw, hole_mark)
    return _with_blank_rows(table, lines, blank, hole_mark)


def drawn_lines(raw: Text, hole_mark: str | None) -> tuple[Text, list[int]]:
    """The lines without their labels and remarks, and the numbers of those that are prose."""
    drawn, prose = {}, []
    marks = re.compile(f"(?i)[xo]|\\b(?:nan|none|null|na)\\b|{re.escape(hole_mark or 'x')}")
    for number, line in raw.items():
        line = _REMARK.sub("", line)
        if label := _ROW_LABEL.match(line) or re.match(r"[\w ]+=\s*(?=[\[{])", line):
            line = " " * label.end() + line[label.end() :]
        if _PROSE.search(marks.sub("", line)) and not _ROW_WITH_BOTH_ENDS.fullmatch(line):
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


def _check_letters(lines: list[Line], raw: Text) -> None:
    """Refuse a lone letter among the cells, which would pass for a label or hide its row."""
    rows = [line for line in lines if len(line.cells) > len(line.words)]
    widths = {line.width for line in rows or lines}
    has_labels = sum(bool(row.words) for row in rows) > 1
    for line in lines:
        if not line.words or len(line.words[0]) > 1:
            continue
        is_first = raw[line.number].strip(" \t|").startswith(line.words[0])
        if len(line.cells) > 2 and not is_first:
            raise InputError(unknown_mark(line.words[0]))
        letters = line.words[1:] if is_first and has_labels else line.words
        is_second_label = has_labels and letters == line.words[:1]
        is_row = line.width in widths and len(line.numbers) < line.width - len(line.words)
        if is_row and letters and not is_second_label and set(letters) <= LETTERS.keys():
            raise InputError(unknown_mark(letters[0]))


def _without_size_line(lines: list[Line]) -> list[Line]:
    first, *rest = lines
    size = {len(rest), max((len(line.cells) for line in rest), default=0)}
    is_size = len(first.cells) <= 2 < max(size) and set(first.cells) == size
    return rest if is_size and len(first.cells) != len(rest[0].cells) else lines


def _without_spreadsheet_margins(
    lines: list[Line], has_title: bool, raw: Text, hole_mark: str | None
) -> list[Line]:
    """Empty cells around a board whose squares have a mark: dropped only where they frame it."""
    filled = [line for line in lines if line.filled]
    inner = layout.without_margins(filled)
    cells = {str(cell) for line in inner for cell in line.cells}
    if "" in cells or not cells & SQUARE_MARKS - {hole_mark}:
        return lines
    is_frame = has_title or len(filled) < len(lines) or any(map(_CODE.search, raw.values()))
    return inner if is_frame or inner == lines else lines


def _check_prose(prose: list[int], lines: list[Line], raw: Text) -> None:
    width = layout.usual_width(lines)
    for number in prose:
        marks = len(re.findall(r"(?<![\w.])[.#_0](?!\w)", raw[number]))
        if lines[0].number < number < lines[-1].number or marks > max(2, width / 2):
            raise InputError(f"line {number} has words where the board is drawn")


def _check_no_spacer(prose: list[int], lines: list[Line], raw: Text) -> None:
    """In a spreadsheet, an empty row beside a title looks just like a row of empty squares."""
    for line, way in (lines[0], -1), (lines[-1], 1):
        beside = raw[line.number + way] if line.number + way in prose else ""
        separators = raw[line.number].replace('"', "")
        is_in_sheet = separators and beside.count(separators[0]) >= len(separators)
        if not line.filled and is_in_sheet:
            raise InputError(
                f"line {line.number} may be a row of empty squares, or only set line "
                f"{line.number + way} apart; delete it if it is no row, or else the words"
            )


def _cells(lines: list[Line], raw: Text, hole_mark: str | None) -> Table:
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


def unknown_mark(mark: str) -> str:
    return (
        f"the mark {shown(str(mark))} may be a hole or a square to visit; name the mark for "
        f"holes, as with --hole-mark={mark} or --hole-mark='#'"
    )
