"""Reads long files in our own text formats, and plain tables, a tour at a time."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from ...._core.text.scan import scan_records, scan_table
from ...._errors import InputError
from ...._model.geometry import Geometry
from ...._model.limits import SEARCH_SQUARES
from ...._model.shape import Shape
from ...numbers import Numbers
from ..text.source import Source
from . import frames, native, tables
from .candidate import Candidate, Reading, attempt

_CSV_HEADER = re.compile(rb"step,(layer,)?row,col\n")
_JSON_HEAD = re.compile(
    rb'\{"format": \d+, "rows": (\d+), "cols": (\d+), "closed": \w+, '
    rb'(?:"leaper": \[[\d, \[\]]+\], )?(?:"wrap": "\w+", )?(?:"layers": (\d+), )?'
    rb'(?:"skips": true, )?"holes": \['
)
_BLANK_LINE = re.compile(rb"(?m)(^\n)")
_JSON_PATH = b'], "path": ['
_NAMES_HEAD = re.compile(rb"[a-z]+\d+(?: [a-z]|\s*$)")
_TRIPLES_HEAD = re.compile(rb"\d+,\d+,\d+ \d+,")
_FRAMES_HEAD = re.compile(rb" +0(?: +\d+)*\r?\n *0 +[*O#]")


class _Irregular(Exception):
    """The argument is the line on which the file stops being of this form."""


def read(
    source: Source, board: Shape | None, mark: str | None, geometry: Geometry, may_skip: bool
) -> Iterator[Candidate] | None:
    """None if the file is not of such a form."""
    if _JSON_HEAD.match(source.head):
        found = _json_lines(source, board)
    elif (_TRIPLES_HEAD if geometry.layers else _NAMES_HEAD).match(source.head):
        found = _move_lines(source, board, bool(geometry.layers))
    elif geometry.layers:
        found = _boxes(source, board, mark, geometry.layers)
    elif _FRAMES_HEAD.match(source.head):
        found = frames.read_frames(
            chain.from_iterable(map(bytes.splitlines, source.blocks())), board
        )
    else:
        found = _tables(source, board, mark, geometry.may_count_on, may_skip)
    try:
        ahead = list(islice(found, 2))
    except _Irregular:
        return None
    return _regular(chain(ahead, found)) if ahead else None


def _regular(found: Iterator[Candidate]) -> Iterator[Candidate]:
    try:
        yield from found
    except _Irregular as error:
        raise InputError(f"line {error} is not written like the tours before it") from None


def _lines(source: Source) -> Iterator[tuple[int, bytes, int, int]]:
    """Each line that is not empty: its number, a text, and where in that it lies."""
    number = 0
    for block in source.blocks():
        first = 0
        while (stop := block.find(b"\n", first)) >= 0:
            number += 1
            if stop > first:
                yield number, block, first, stop
            first = stop + 1


def _squares(
    line: int, text: bytes, first: int, stop: int, pattern: bytes, between: bytes
) -> Numbers:
    fields = scan_records(text, first, stop, pattern, between) if stop > first else bytearray()
    if fields is None:
        raise _Irregular(line)
    return np.frombuffer(fields, np.int32).reshape(-1, pattern.count(b"9") + pattern.count(b"a"))


def _move_lines(source: Source, board: Shape | None, is_box: bool) -> Iterator[Candidate]:
    pattern, read = (b"9,9,9", tables.triple_readings) if is_box else (b"a9", tables.name_readings)
    earlier = None
    for line, text, first, stop in _lines(source):
        squares = _squares(line, text, first, stop, pattern, b" ")
        names = squares.view(f"V{squares[0].nbytes}")
        # The lines of one tour have no square in common, and those of a list most.
        if earlier is not None and not np.isin(names[:99], earlier).mean() > 0.5:
            raise _Irregular(line)
        earlier = names
        yield attempt(line, read, squares, board)


def _json_lines(source: Source, board: Shape | None) -> Iterator[Candidate]:
    for line, text, first, stop in _lines(source):
        head, middle = _JSON_HEAD.match(text, first, stop), text.find(_JSON_PATH, first, stop)
        last = text.find(b"]]", middle + len(_JSON_PATH), stop) + 1
        if not head or middle < 0 or not last:
            raise _Irregular(line)
        try:
            data = json.loads(head[0] + _JSON_PATH + text[last : min(stop, last + 1000)])
        except (ValueError, RecursionError):
            raise _Irregular(line) from None
        size = [int(side[:11]) for side in (head[3], head[1], head[2]) if side]
        square = b"[%b]" % b",".join([b"9"] * len(size))
        holes = _squares(line, text, head.end(), middle, square.replace(b",", b", "), b", ")
        if len(holes):
            if math.prod(size) > SEARCH_SQUARES or not (holes < size).all():
                raise _Irregular(line)
            data["holes"] = np.zeros(size, bool)
            data["holes"][tuple(holes.T)] = True
        data["path"] = _squares(line, text, middle + len(_JSON_PATH), last, square, b",")
        yield attempt(line, native.json_readings, data, board)


def _tables(
    source: Source, board: Shape | None, mark: str | None, may_count_on: bool, may_skip: bool
) -> Iterator[Candidate]:
    dot = tables.UNVISITED if may_skip and mark != "." else 0
    for count, (line, is_csv, table) in enumerate(_paragraphs(source, mark, dot)):
        if is_csv:
            yield attempt(line, _csv_readings, _after_steps(line, table, 2), board)
        elif (may_count_on or may_skip) and _has_each_step_once(table):
            yield attempt(line, _grid_readings, table, board, mark)
        elif count > 1 or _is_one_tour(table):
            yield attempt(line, tables.table_readings, table, board, mark)
        else:
            raise _Irregular(line)


def _boxes(
    source: Source, board: Shape | None, mark: str | None, layers: int
) -> Iterator[Candidate]:
    paragraphs = _paragraphs(source, mark, 0 if mark else tables.UNVISITED)
    for line, is_csv, table in paragraphs:
        if is_csv:
            yield attempt(line, tables.triple_readings, _after_steps(line, table, 3), board)
            continue
        box = [table, *(layer for _, _, layer in islice(paragraphs, layers - 1))]
        is_even = [layer.shape for layer in box] == [table.shape] * layers
        if not (is_even and _has_each_step_once(grid := np.stack(box))):
            raise _Irregular(line)
        yield attempt(line, _grid_readings, grid, board, mark)


def _after_steps(line: int, table: Numbers, axes: int) -> Numbers:
    steps = np.arange(1, len(table) + 1, dtype=np.int32)
    if table.shape[1] != 1 + axes or (table[:, 0] != steps).any():
        raise _Irregular(line)
    return np.ascontiguousarray(table[:, 1:])


def _csv_readings(pairs: Numbers, board: Shape | None) -> list[Reading]:
    return tables.pair_readings(pairs, board, "a table of ", has_header=True)


def _grid_readings(table: Numbers, board: Shape | None, mark: str | None) -> list[Reading]:
    return [tables.grid_reading(table, board, mark, "")._replace(is_sure=True)]


def _has_each_step_once(table: Numbers) -> bool:
    steps = np.sort(table[table > tables.UNVISITED])
    return np.array_equal(steps, np.arange(1, len(steps) + 1))


def _paragraphs(source: Source, mark: str | None, dot: int) -> Iterator[tuple[int, bool, Numbers]]:
    """The tables between blank lines: each one's line, whether it had our header, and numbers."""
    hole = tables.HOLE if mark in (None, "#") else tables.UNVISITED
    numbers, width, is_csv, first_line, line = bytearray(), 0, False, 1, 1
    for block in chain(source.blocks(), [b"\n"]):
        for part in _BLANK_LINE.split(block) if b"\n\n" in b"\n" + block else [block]:
            if part == b"\n" and numbers:
                yield first_line, is_csv, np.frombuffer(numbers, np.int32).reshape(-1, width)
                numbers, is_csv = bytearray(), False
            elif part.strip():
                header = None if numbers else _CSV_HEADER.match(part)
                if not numbers:
                    first_line, is_csv = line, bool(header)
                scanned = scan_table(part[header.end() if header else 0 : -1], hole, dot)
                if scanned is None or (numbers and scanned[1] != width):
                    raise _Irregular(line)
                numbers += scanned[0]
                width = scanned[1]
            line += part.count(b"\n")


def _is_one_tour(table: Numbers) -> bool:
    """Whether this is just one list or grid: with no labels, and no other stacked on it."""
    if table.shape[1] == 2:
        return len(table) > 8 and len(table) <= np.prod(np.ptp(table[1:], axis=0) + 1.0)
    rims = table[0, :9], table[-1, :9], table[:9, 0], table[:9, -1]
    if min(table.shape) < 3 or any((abs(np.diff(rim)[1:]) == 1).all() for rim in rims):
        return False
    cells = np.count_nonzero(table >= 0)
    return bool(table.max() > 0.75 * cells and np.count_nonzero(table > cells) < 0.01 * cells)
