"""Finds tables whose header names the columns for the row and the column, and a box's layer."""

from __future__ import annotations

import re
from itertools import pairwise

import numpy as np

from ....._errors import InputError, InvalidTourError
from ....._model.geometry import Geometry
from ....._model.shape import Shape
from ...text import tokens
from ...text.tokens import Text
from ..candidate import Candidate, Reading, attempt
from ..tables import pair_readings, triple_readings
from .sequences import TAKEN, split_rows

_SENTENCE = re.compile(r"[^\W\d_]{2} +[^\W\d_]{2}")
_COLUMN_NAMES = (
    ("step", "move", "n", "no", "number", "index", "order"),
    ("layer", "level", "z", "k"),
    ("row", "r", "y", "i"),
    ("col", "column", "c", "x", "j"),
)


def take_columns(text: Text, board: Shape | None, geometry: Geometry) -> list[Candidate]:
    axes = 3 if geometry.layers else 2
    headers = {n: at for n, line in text.items() if (at := _column_places(line[:500], axes))}
    found = []
    for first, stop in pairwise([*headers, len(text) + 1]):
        records = _records(text, first, stop, headers[first])
        text.update(dict.fromkeys(records, TAKEN))
        numbers, rows = list(records), list(records.values())
        # Rows with a step may come in any order, so there it is steps that begin to repeat.
        keys = [(row[0], row[1]) if len(row) == 2 else (2 * row[0], 0) for row in rows]
        parts = [slice(None)] if axes == 3 and rows else split_rows(numbers, keys, geometry)
        found += [attempt(numbers[part][0], _readings, rows[part], board, axes) for part in parts]
    return found


def _records(text: Text, header: int, stop: int, places: list[int]) -> dict[int, list[int]]:
    """By line. After a gap, the table goes on only with a row of the same length."""
    delimiter = next((sign for sign in ";\t|," if sign in text[header]), None)
    records: dict[int, list[int]] = {}
    width = 0
    for number in range(header + 1, stop):
        fields = tokens.fields_of(text[number], delimiter)
        record = [tokens.field_number(fields[place]) for place in places if place < len(fields)]
        values = [value for value in record if value is not None]
        if width not in (0, len(fields)) and number - 1 not in records:
            continue
        if len(values) == len(places):
            records[number], width = values, len(fields)
        elif len(values) > 1 and not _SENTENCE.search(text[number]):
            raise InputError(f"line {number} lacks a whole number in a named column")
    return records


def _readings(records: list[list[int]], board: Shape | None, axes: int) -> list[Reading]:
    if len(records[0]) > axes:
        records.sort(key=lambda record: record[0])
        _check_step_numbers([record[0] for record in records])
    squares = np.array(records)[:, -axes:]
    if axes == 3:
        return triple_readings(squares, board)
    return pair_readings(squares, board, "a table of ", has_header=True)


def _column_places(line: str, axes: int) -> list[int] | None:
    """If this is a header: where its step (if it has one) and its coordinates stand."""
    header = [name.strip(" \"'").lower() for name in re.split(r"[,;|\t]|(?<=\w) +(?=\w)", line)]
    step, *coordinates = (
        next((header.index(name) for name in names if name in header), None)
        for names in _COLUMN_NAMES
    )
    places = [place for place in coordinates[-axes:] if place is not None]
    if len(places) < axes or any(name.isdigit() for name in header):
        return None
    if len([name for name in header if len(name) == 1]) > 4:
        return None  # the files of a wide board
    return places if step is None else [step, *places]


def _check_step_numbers(steps: list[int]) -> None:
    first = 0 if steps and steps[0] == 0 else 1
    for position, step in enumerate(steps):
        if step > position + first:
            raise InvalidTourError(f"step {position + 1} is missing from the table", position + 1)
        if step < position + first:
            raise InvalidTourError(f"step {max(position, 1)} stands twice", max(position, 1))
