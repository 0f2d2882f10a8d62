"""The tokenizer: text to lines of cells, and those to one rectangular table.

A cell is a number, a mark such as `#` or `.`, or a word. Boxes, brackets and separators
fall away. So do the words around a run of cells: titles, labels and remarks.
"""

from __future__ import annotations

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .._errors import InputError, shown

Cell = int | str  # a number, or a mark; the empty mark is an empty cell

LARGEST_NUMBER = 10**18
DEEPEST_NESTING = 16

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_NUMPY_WRAPPER = re.compile(r"\b(?:np|numpy)\.\w+\((-?[\d.]+)\)")
_BOLD = re.compile(r"\*\*(\w+)\*\*")
_RULE = re.compile(r"[\s+|:=~\-─-╿]*")
_RULE_SIGN = re.compile(r"---|[+=~]|\|-|:-|[─━┄┅┈┉═]")
_UPRIGHTS = re.compile("[│┃║¦]")
_REMARK = re.compile(r"(?:#|//|%|<-+)\s*[^\W\d_]{2}.*")
_NUMBER = r"(?:(?<![\w.)\]])-)?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?"
_TOKEN = re.compile(
    rf"(?P<number>{_NUMBER})(?!\w)|(?P<word>[^\W_]\w*(?:['’]\w+)?)|->|=>|"
    r"(?P<mark>(?P<sign>[^\w\s,;:|=<>()\[\]{}\"'`/\\+&→−]|_)(?P=sign)*)"
)
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[,'’]\d{3})+(?:\.0*)?")
_DECIMAL_COMMA = re.compile(r"-?\d+,0{1,2}")
_LETTER_MARKS = {"x", "xx", "o", "nan", "none", "null", "na"}


class Word(str):
    """A cell of prose, as against a mark."""


class Line(NamedTuple):
    number: int
    cells: list[Cell]  # its longest run without words
    words: list[str]


def clean(text: str) -> str:
    """One spelling for line ends, spaces, digits and dashes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("…", " "))
        text = _UPRIGHTS.sub("|", text.translate(dict.fromkeys(map(ord, "−–—"), "-")))
        text = text.translate(dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f")))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _BOLD.sub(r"\1", _NUMPY_WRAPPER.sub(r"\1", _COLOUR_CODE.sub("", text)))


def check_nesting(text: str) -> None:
    """Peel off the innermost brackets again and again, which is quicker than counting."""
    brackets = re.sub(r"[^\[\]{}]+", "", text).translate({ord("{"): "[", ord("}"): "]"})
    for _ in range(DEEPEST_NESTING):
        brackets = brackets.replace("[]", "")
    if "[]" in brackets or "[" * (DEEPEST_NESTING + 1) in brackets:
        raise InputError(f"brackets are nested past the limit of {DEEPEST_NESTING} levels")


def lines_of(text: str, hole_mark: str | None) -> list[Line]:
    """The lines that hold anything but rules, of text that is `clean`."""
    lines = []
    raw_lines = text.split("\n")
    delimiter = _delimiter(raw_lines)
    for number, raw in enumerate(raw_lines, 1):
        if delimiter not in (",", ";") or delimiter not in raw:
            raw = _REMARK.sub("", raw)
        if _RULE.fullmatch(raw) and (_RULE_SIGN.search(raw) or not raw.strip(" ")):
            continue
        cells = _delimited(raw, delimiter, hole_mark) if delimiter else None
        if cells is None:
            cells = cells_of(raw, hole_mark)
        lines.append(Line(number, _longest_run(cells), [c for c in cells if type(c) is Word]))
    return lines


def cells_of(text: str, hole_mark: str | None) -> list[Cell]:
    cells: list[Cell] = []
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "number":
            cells.append(_number(token[0]))
        elif token.lastgroup == "mark":
            cells.append(token[0] if token[0] == hole_mark else token[0][0])
        elif token.lastgroup == "word":
            is_mark = token[0] == hole_mark or token[0].lower() in _LETTER_MARKS
            cells.append(token[0] if is_mark else Word(token[0]))
    return cells


def _number(text: str) -> Cell:
    if text.isdecimal() and len(text) < 19:
        return int(text)
    value = float(text)
    # A fraction is no step. As a word it passes in a remark, and spoils a row of the table.
    return int(value) if abs(value) < LARGEST_NUMBER and value.is_integer() else Word(text)


def _delimiter(lines: Sequence[str]) -> str | None:
    """The separator between which a cell may be empty, if most lines of data have one."""
    sample = [line for line in lines[:200] if not _RULE.fullmatch(line) or "|" in line]
    sample = [line for line in sample if not re.search(r"[^\W\d_]{3}", line)] or sample
    for delimiter in ";\t|,":
        least = 2 if delimiter == "|" else 1
        if 2 * sum(line.count(delimiter) >= least for line in sample) > len(sample):
            return delimiter
    return None


def fields_of(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return line.split()
    if '"' not in line:
        return line.split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def field_number(field: str) -> int | None:
    """A field's whole number, however a spreadsheet spells it."""
    field = field.strip(" \t\"'+=")
    if _GROUPED_DIGITS.fullmatch(field):
        field = re.sub(r"[,'’]", "", field)
    elif _DECIMAL_COMMA.fullmatch(field):
        field = field.replace(",", ".")
    number = _number(field) if field.isdecimal() or re.fullmatch(_NUMBER, field) else None
    return number if isinstance(number, int) else None


def _delimited(raw: str, delimiter: str, hole_mark: str | None) -> list[Cell] | None:
    """The line's cells if it has one to a field, or else None."""
    if delimiter == "|":
        raw = raw.strip().removeprefix("|").removesuffix("|")
    cells: list[Cell] = []
    for field in fields_of(raw, delimiter):
        number = field_number(field)
        found: list[Cell] = cells_of(field, hole_mark) if number is None else [number]
        if len(found) > 1 and Word not in map(type, found):
            return None
        cells.extend(found or [""])
    return cells


def _longest_run(cells: list[Cell]) -> list[Cell]:
    best: list[Cell] = []
    run: list[Cell] = []
    for cell in cells:
        if type(cell) is Word:
            run = []
        else:
            run.append(cell)
            best = run if len(run) > len(best) else best
    return best


def trimmed(lines: list[Line]) -> list[Line]:
    """Without the empty rows, and the empty columns on either side, of a spreadsheet."""
    kept, left, right = [], LARGEST_NUMBER, 0
    for line in lines:
        filled = [place for place, cell in enumerate(line.cells) if cell != ""]
        if len(filled) > len(line.words):
            kept.append(line)
            left, right = min(left, filled[0]), max(right, filled[-1] + 1)
    return [line._replace(cells=line.cells[left:right]) for line in kept]


def counts_on(cells: Sequence[Cell]) -> bool:
    """Whether these are labels: numbers that count from 0 or 1, or down to it.

    No tour has consecutive steps side by side, so labels cannot be part of one.
    """
    numbers = list(cells[1:] if cells[0] == "" else cells)
    labels = (list(range(first, first + len(numbers))) for first in (0, 1))
    return len(numbers) > 1 and any(numbers in (label, label[::-1]) for label in labels)


def table_of(lines: list[Line]) -> list[list[Cell]]:
    """The lines that form the one table, without titles, remarks and labels."""
    lines = [line for line in lines if line.cells]
    weights: Counter[int] = Counter()
    for line in lines:
        if len(line.cells) > len(line.words):
            weights[len(line.cells)] += len(line.cells)
    if not weights:
        raise InputError("found no table of numbers or marks, and no list of squares")
    width = weights.most_common(1)[0][0]
    lines = [line for line in lines if len(line.words) < len(line.cells)]
    if width > 2:
        lines = _without_label_lines(lines)
    rows = [line for line in lines if len(line.cells) == width]
    for line in lines:
        inside = bool(rows) and rows[0].number < line.number < rows[-1].number
        is_row = 2 * len(line.cells) > width and len(line.cells) > 2 and not line.words
        if len(line.cells) != width and (inside or is_row):
            cause = f", beside {shown(str(line.words[0]))}" if line.words else ""
            raise InputError(
                f"line {line.number} has {len(line.cells)} cells{cause}, "
                f"but the other rows have {width}"
            )
    if not rows:
        raise InputError("found only labels, and no table of numbers or marks")
    return [line.cells for line in rows]


def _without_label_lines(lines: list[Line]) -> list[Line]:
    first = next((n for n, line in enumerate(lines) if len(line.cells) > 2), 0)
    last = max((n for n, line in enumerate(lines) if len(line.cells) > 2), default=0)
    # A row such as "1 0 0" with its label can look like labels only if it is short.
    labels = {
        n
        for n in (first, last)
        if counts_on(lines[n].cells) and (len(lines[n].cells) > 3 or not _is_numbered(lines))
    }
    return [line for n, line in enumerate(lines) if n not in labels]


def _is_numbered(lines: list[Line]) -> bool:
    return len(lines) > 3 and counts_on([line.cells[0] for line in lines])


def without_label_columns(rows: list[list[Cell]]) -> list[list[Cell]]:
    for edge, rest in (0, slice(1, None)), (-1, slice(-1)):
        if len(rows[0]) > 1 and rows[0][edge] != "" and counts_on([row[edge] for row in rows]):
            rows = [row[rest] for row in rows]
    return rows


def read_hole_mark(mark: object) -> str | None:
    if mark is None or (isinstance(mark, str) and len(mark.split()) < 2 and len(mark) < 10):
        return None if mark is None else clean(mark).strip()
    raise InputError(f"the hole mark must be one mark such as x or 0, not {shown(mark)}")


def is_hole(cell: Cell, hole_mark: str | None) -> bool:
    return str(cell).lower() == ("#" if hole_mark is None else hole_mark.lower())
