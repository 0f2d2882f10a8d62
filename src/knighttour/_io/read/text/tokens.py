"""The tokenizer: text to lines of cells.

A cell is a number, a mark such as `#` or `.`, or a word. Boxes, brackets and separators
fall away. So do the words around a run of cells: titles, labels and remarks.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...._errors import InputError, shown
from .decoding import clean

Cell = int | str  # a number, or a mark; the empty mark is an empty cell
Span = tuple[int, int]
Text = dict[int, str]  # lines by their numbers

LARGEST_NUMBER = 10**18
DEEPEST_NESTING = 16

_RULE = re.compile(r"[\s+|:=~\-─-╿]*")
_RULE_SIGN = re.compile(r"---|[+=~]|\|-|:-|[─━┄┅┈┉═]")
_FENCE = re.compile(r"\s*```+\w*\s*")
_REMARK = re.compile(r"(?:#|//|%|<-+)\s*[^\W\d_]{2}.*")
_NUMBER = r"(?:(?<![\w.)\]])-)?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?"
_DATE_OR_TIME = r"\d{4}-\d\d-\d\d(?![\d-])|(?<![\d:])\d\d?:\d\d:\d\d(?![\d:])"
_TOKEN = re.compile(
    rf"(?P<moment>{_DATE_OR_TIME})|(?P<number>{_NUMBER})(?!\w)|"
    r"(?P<word>[^\W_]\w*(?:['’]\w+)?)|->|=>|"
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
    spans: list[Span] | None = None  # where the cells stand, if only blanks set them apart
    delimited: bool = False
    width: int = 0  # all of its cells and words

    @property
    def numbers(self) -> list[int]:
        return [cell for cell in self.cells if isinstance(cell, int)]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def check_nesting(text: str) -> None:
    """Peel off the innermost brackets again and again, which is quicker than counting."""
    brackets = re.sub(r"[^\[\]{}]+", "", text).translate({ord("{"): "[", ord("}"): "]"})
    for _ in range(DEEPEST_NESTING):
        brackets = brackets.replace("[]", "")
    if "[]" in brackets or "[" * (DEEPEST_NESTING + 1) in brackets:
        raise InputError(f"brackets are nested past the limit of {DEEPEST_NESTING} levels")


def lines_of(raw_lines: Iterable[tuple[int, str]], hole_mark: str | None) -> list[Line]:
    """Numbered lines of clean text, without the rules. A blank line has no cell and no word."""
    lines = []
    for is_blank, group in groupby(raw_lines, lambda line: not line[1].strip(" ")):
        paragraph = list(group)
        delimiter = None if is_blank else _delimiter([raw for _, raw in paragraph])
        for number, raw in paragraph:
            if delimiter not in (",", ";") or delimiter not in raw:
                raw = _REMARK.sub("", raw)
            if is_rule(raw, hole_mark):
                continue
            if delimiter and (cells := _delimited(raw, delimiter, hole_mark)) is not None:
                lines.append(_line(number, cells, None, delimiter in raw))
            else:
                found = list(_tokens(raw.expandtabs(), hole_mark))
                spans = [span for _, span in found]
                lines.append(_line(number, [cell for cell, _ in found], spans, False))
    return lines


def is_rule(raw: str, hole_mark: str | None) -> bool:
    if hole_mark and not raw.replace(hole_mark, "").strip(" |,"):
        return False
    return bool((_RULE.fullmatch(raw) and _RULE_SIGN.search(raw)) or _FENCE.fullmatch(raw))


def cells_of(text: str, hole_mark: str | None) -> list[Cell]:
    return [cell for cell, _ in _tokens(text, hole_mark)]


def _tokens(text: str, hole_mark: str | None) -> Iterator[tuple[Cell, Span]]:
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "number":
            yield _number(token[0]), token.span()
        elif token.lastgroup == "mark":
            yield token[0] if token[0] == hole_mark else token[0][0], token.span()
        elif token.lastgroup:
            is_mark = token[0] == hole_mark or token[0].lower() in _LETTER_MARKS
            yield token[0] if is_mark else Word(token[0]), token.span()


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


def numbered(text: str) -> Text:
    return dict(enumerate(text.split("\n"), 1))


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


def _line(number: int, cells: list[Cell], spans: list[Span] | None, delimited: bool) -> Line:
    first = stop = begin = 0
    for place, cell in enumerate(cells):
        if type(cell) is Word:
            begin = place + 1
        elif place + 1 - begin > stop - first:
            first, stop = begin, place + 1
    words = [str(cell) for cell in cells if type(cell) is Word]
    return Line(
        number, cells[first:stop], words, spans and spans[first:stop], delimited, len(cells)
    )


def read_hole_mark(mark: object) -> str | None:
    if mark is None or (isinstance(mark, str) and len(mark.split()) < 2 and len(mark) < 10):
        return None if mark is None else clean(mark).strip()
    raise InputError(f"the hole mark must be one mark such as x or 0, not {shown(mark)}")


def is_hole(cell: Cell, hole_mark: str | None) -> bool:
    return str(cell).lower() == ("#" if hole_mark is None else hole_mark.lower())
