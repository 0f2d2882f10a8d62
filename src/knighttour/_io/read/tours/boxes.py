"""Reads tours of a box from text: as numbered layers, or as (layer, row, col) triples."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from ...._core.text.scan import scan_table
from ...._errors import InputError, shown
from ...._model.geometry import Geometry
from ...._model.shape import Shape
from ...numbers import Numbers
from ..text.layers import check_layers, paragraphs
from ..text.tokens import Text, numbered
from .candidate import Candidate, Reading, attempt
from .freeform.columns import take_columns
from .tables import HOLE, UNVISITED, grid_reading, triple_readings

_MOVES = re.compile(r"\s*(\d+,\d+,\d+)(?:[ \t]+\d+,\d+,\d+)+[\s,;]*")
_WORDS = re.compile(r"\W*[^\W\d_]{2}")
_FEW_NUMBERS = 40  # which may be either a list or a grid
_BETWEEN_CELLS = str.maketrans(',;|"()[]{}', " " * 10)


def read_boxes(
    text: str, board: Shape | None, mark: str | None, layers: int
) -> Iterator[Candidate]:
    lines = numbered(text)
    if tables := take_columns(lines, board, Geometry(layers=layers)):
        return iter(tables)
    blocks = [
        kept
        for block in paragraphs(lines)
        if (kept := {n: line for n, line in block.items() if not _WORDS.match(line)})
    ]
    if not blocks:
        raise InputError("found no numbered layers, and no list of squares like 0,0,0")
    if _MOVES.fullmatch(next(iter(blocks[0].values()))):
        tours = [[tour] for block in blocks for tour in _tours_of_moves(block)]
    elif _are_layers(blocks, mark):
        tours = [blocks[first : first + layers] for first in range(0, len(blocks), layers)]
    else:
        tours = [[block] for block in blocks]
    return (attempt(min(tour[0]), _readings, tour, board, mark, layers) for tour in tours)


def _tours_of_moves(block: Text) -> list[Text]:
    """The lines of one tour have no square in common, and those of a list most."""
    first, *others = (set(line.split()) for line in block.values())
    if others and 2 * len(first & others[0]) > len(first):
        return [{number: line} for number, line in block.items()]
    return [block]


def _are_layers(blocks: list[Text], mark: str | None) -> bool:
    """Whole tours have their numbers in common, and layers none."""
    if len(blocks) < 2:
        return False
    first, second = (_table(block, mark) for block in blocks[:2])
    return bool(2 * np.isin(second[second > 0], first).sum() <= (second > 0).sum())


def _readings(
    tour: list[Text], board: Shape | None, mark: str | None, layers: int
) -> list[Reading]:
    lines = {number: line for block in tour for number, line in block.items()}
    if _MOVES.fullmatch(lines[min(lines)]):
        lines = {min(lines): " ".join(lines.values())}
    table, readings = _table(lines, mark), []
    numbers = table[table > 0]
    # A list names each line again and again, where a grid has each step once.
    is_list = 2 * len(np.unique(numbers)) <= len(numbers)
    if len(tour) == 1 and table.min() >= 0 and (is_list or len(numbers) <= _FEW_NUMBERS):
        if table.shape[1] == 4 and (table[:, 0] == np.arange(1, len(table) + 1)).all():
            readings += triple_readings(table[:, 1:], board)
        elif table.size % 3 == 0 and (table.shape[1] == 3 or len(table) == 1):
            readings += triple_readings(table.reshape(-1, 3), board)
    if not readings or not (is_list or len(table) % layers):
        check_layers(list(map(len, tour)), layers)
        readings.append(grid_reading(table.reshape(layers, -1, table.shape[1]), board, mark, ""))
    return readings


def _table(lines: Text, mark: str | None) -> Numbers:
    rows = {number: line.translate(_BETWEEN_CELLS).split() for number, line in lines.items()}
    rows = {number: cells for number, cells in rows.items() if cells}
    if mark not in (None, "#"):
        marks = {mark: "#", "#": "."}
        rows = {n: [marks.get(cell, cell) for cell in cells] for n, cells in rows.items()}
    scanned = scan_table("\n".join(map(" ".join, rows.values())).encode(), HOLE, UNVISITED)
    if scanned:
        return np.frombuffer(scanned[0], np.int32).reshape(-1, scanned[1])
    width = len(next(iter(rows.values()), []))
    for number, cells in rows.items():
        for cell in cells:
            if not re.fullmatch(r"[0-9]{1,9}|[#.]", cell):
                raise InputError(f"line {number} has {shown(cell)}, which is no step, # or dot")
        if len(cells) != width:
            raise InputError(f"line {number} has {len(cells)} cells, but the first row {width}")
    raise InputError(f"line {min(lines)} has no numbers")
