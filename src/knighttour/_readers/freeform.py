"""Reads tours as people write them: chess names, bracketed rows or pairs, and tables."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from .._errors import InputError, InvalidTourError
from .._notation import file_index, read_size
from .._parsing import tokens
from .._parsing.tokens import Cell, Line
from .._shape import Shape
from .candidate import Reading
from .tables import (
    HOLE,
    OTHER_SQUARES_HINT,
    UNVISITED,
    flat_readings,
    pair_readings,
    table_readings,
    without_repeats,
)

_Found = TypeVar("_Found")

# "b1", "Nb1", "Nxb1", "b1c3". A bare N may be a file, so `_names` decides about it.
_NAME = re.compile(r"(?<![^\W\d])(?!(?i:step|move|row|col|int|float|utf))([A-Za-z]{1,8})(\d{1,10})")
_SIZE_OR_EXPONENT = re.compile(r"(?<![A-Za-z\d])\d+(?:\.\d*)?[xXeE][+-]?\d+")
_KNIGHT = re.compile(r"(?:N|Kt|S)x?(?=[a-z])")
_GROUP = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_BARE_PAIR = re.compile(r"(?<![\d,.])(-?\d{1,10}),(-?\d{1,10})(?![\d,.])")
_WORDED_PAIR = re.compile(
    r"\(?\b(?:row|x)[ :=]*(-?\d+)[ ,;]+(?:col|column|y)[ :=]*(-?\d+)\)?", re.IGNORECASE
)
_MATLAB_MATRIX = re.compile(r"\[[^\[\];]*\d[ ,]+\d[^\[\];]*;[^\[\]]*\]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_COLUMN_NAMES = (
    ("step", "move", "n", "no", "number", "index", "order"),
    ("row", "r", "y", "i"),
    ("col", "column", "c", "x", "j"),
)


def read_written(text: str, board: Shape | None, hole_mark: str | None) -> list[Reading]:
    tokens.check_nesting(text)
    if pairs := _named_columns(text):
        return pair_readings(np.array(pairs), board, "a table of ")
    numbers = len(re.findall(r"\d+", text))
    names = _listed(_SIZE_OR_EXPONENT.sub(" ", text), _NAME.findall, _NAME)
    if 5 * len(names) >= numbers > 0:
        return [_chess_reading(names, board)]
    if rows := _bracketed(text, hole_mark, numbers):
        return _from_cells(rows, board, hole_mark)
    lines = tokens.trimmed(tokens.lines_of(text, hole_mark))
    flat = [cell for line in lines for cell in line.cells if cell != ""]
    try:
        rows = tokens.table_of(lines)
    except InputError:
        # A flat list may be wrapped anywhere.
        if board is None or len(flat) != board.squares or set(map(type, flat)) != {int}:
            raise
        return flat_readings(np.array(flat), board, hole_mark)
    return _from_cells(tokens.without_label_columns(rows), board, hole_mark)


def _listed(
    text: str, find: Callable[[str], list[_Found]], pattern: re.Pattern[str]
) -> list[_Found]:
    """The squares on the lines that list them, without those in titles and remarks."""
    lines = []
    # Beside lines of many squares, a lone one such as "Start: a1" is a remark.
    lone = any(len(find(line)) > 2 for line in text.split("\n"))
    for line in text.split("\n"):
        title, colon, rest = line.rpartition(":")
        if (
            colon
            and len(find(rest)) > max(2 * len(find(title)), lone)
            and _WORD.search(pattern.sub("", title))
        ):
            line = rest
        if found := find(line):
            lines.append((tuple(_WORD.findall(pattern.sub(" ", line).lower())), found))
    weights: Counter[tuple[str, ...]] = Counter()
    for words, found in lines:
        weights[words] += len(found)
    usual = max(weights, key=weights.__getitem__, default=())
    kept = [
        n
        for n, (words, found) in enumerate(lines)
        if words == usual or not words or len(found) > max(2, len(words))
    ]
    # Within the list, a line with a remark is still part of it.
    return [item for _, found in lines[kept[0] : kept[-1] + 1] for item in found] if kept else []


def _chess_reading(names: list[tuple[str, str]], board: Shape | None) -> Reading:
    files = [letters for letters, _ in names]
    if 3 * sum(bool(_KNIGHT.match(letters)) for letters in files) > len(files):
        files = [_KNIGHT.sub("", letters, count=1) for letters in files]
    ranks = np.array([int(rank) for _, rank in names])
    cols = [file_index(letters.lower()) for letters in files]
    rows = board.rows if board else _likely_rows(ranks)
    path = without_repeats(np.stack([rows - ranks, cols], axis=1))
    if board is None and ranks.min() > 0:
        within_reach = max(len(cols), min(cols))
        board = Shape(*read_size(max(rows, 1), max(c for c in cols if c <= within_reach) + 1))
    return Reading("chess names", path, False, board, OTHER_SQUARES_HINT)


def _likely_rows(ranks: np.typing.NDArray[np.int64]) -> int:
    """The highest rank, unless it is a slip of the pen that no knight could reach."""
    return int(ranks[ranks <= ranks.min() + 2 * len(ranks)].max())


def _bracketed(text: str, hole_mark: str | None, numbers: int) -> list[list[Cell]] | None:
    """Rows or pairs that brackets set apart, wherever the lines break."""

    def groups(line: str) -> list[list[Cell]]:
        found = (
            tokens.cells_of(re.sub(r"\w+\s*=", "", g), hole_mark) for g in _GROUP.findall(line)
        )
        return [cells for cells in found if len(cells) > 1 and tokens.Word not in map(type, cells)]

    def bare_pairs(line: str) -> list[list[Cell]]:
        return [[int(row), int(col)] for row, col in _BARE_PAIR.findall(line)]

    text = _WORDED_PAIR.sub(r"(\1, \2)", text)
    text = _MATLAB_MATRIX.sub(lambda matrix: matrix[0].replace(";", "] ["), text)
    rows = _listed(_GROUP.sub(lambda group: group[0].replace("\n", " "), text), groups, _GROUP)
    if len(rows) > 1 and 3 * sum(map(len, rows)) > numbers:
        width = Counter(map(len, rows)).most_common(1)[0][0]
        return tokens.table_of(
            [Line(n, row, []) for n, row in enumerate(rows, 1) if width == 2 or len(row) > 2]
        )
    rows = _listed(text, bare_pairs, _BARE_PAIR)
    # With only zeros after them, the commas are decimal commas.
    return rows if 4 * len(rows) > numbers and any(row[1] for row in rows) else None


def _column_places(line: str) -> list[int] | None:
    """If this is a header: where its step (if it has one), row and column stand."""
    header = [name.strip(" \"'").lower() for name in re.split(r"[,;|\t]|(?<=\w) +(?=\w)", line)]
    step, row, col = (
        next((header.index(name) for name in names if name in header), None)
        for names in _COLUMN_NAMES
    )
    if row is None or col is None or any(name.isdigit() for name in header):
        return None
    if len([name for name in header if len(name) == 1]) > 4:
        return None  # the files of a wide board
    return [row, col] if step is None else [step, row, col]


def _named_columns(text: str) -> list[list[int]] | None:
    """The pairs of a table whose header names its columns, in the order of its steps."""
    lines = text.split("\n")
    headers = ((n, _column_places(line[:500])) for n, line in enumerate(lines[:20], 1))
    number, wanted = next((header for header in headers if header[1]), (0, None))
    if wanted is None:
        return None
    delimiter = next((sign for sign in ";\t|," if sign in lines[number - 1]), None)
    records = []
    for offset, line in enumerate(lines[number:], 1):
        fields = tokens.fields_of(line, delimiter)
        record = [tokens.field_number(fields[place]) for place in wanted if place < len(fields)]
        found = [value for value in record if value is not None]
        if len(found) == len(wanted):
            records.append(found)
        elif len(found) > 1:
            raise InputError(f"line {number + offset} lacks a whole number in a named column")
    if len(wanted) == 3:
        records.sort(key=lambda record: record[0])
        _check_step_numbers([record[0] for record in records])
    return [record[-2:] for record in records]


def _check_step_numbers(steps: list[int]) -> None:
    first = 0 if steps and steps[0] == 0 else 1
    for position, step in enumerate(steps):
        if step > position + first:
            raise InvalidTourError(f"step {position + 1} is missing from the table", position + 1)
        if step < position + first:
            raise InvalidTourError(f"step {max(position, 1)} stands twice", max(position, 1))


def _from_cells(
    rows: list[list[Cell]], board: Shape | None, hole_mark: str | None
) -> list[Reading]:
    marks = []

    def value(cell: Cell) -> int:
        if isinstance(cell, int):
            return cell
        if tokens.is_hole(cell, hole_mark):
            return HOLE
        marks.append(cell or " ")
        return UNVISITED

    table = np.array([[value(cell) for cell in row] for row in rows], np.int64)
    return table_readings(table, board, hole_mark, "", marks[0] if marks else "")
