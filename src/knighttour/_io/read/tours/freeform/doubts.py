"""Signs that a reading is not what its writer meant. Each gives its words, or an empty string.

A reading that is a tour stands all the same. One that is not is refused, and not called wrong.
"""

from __future__ import annotations

import re
from itertools import pairwise

import numpy as np

from ....._errors import shown
from ....._model.geometry import Geometry
from ....._model.notation import Square
from ....numbers import may_be_move
from ...text import layout, tokens
from ...text.tokens import Line, Text
from ..candidate import Reading

_UNVISITED_MARKS = {".", "-", "_", "*", "?", "x", "xx", "o", "nan", "none", "null", "na"}
_TELLING = 4  # moves in a row


def about_list(text: Text, lines: dict[int, list[Square]], geometry: Geometry) -> str:
    """For the squares that were taken from these lines of the text."""
    for one, other in pairwise(lines):
        gap = (number for number in range(one + 1, other) if re.search(r"\d", text[number]))
        if not may_be_move(lines[one][-1], lines[other][0], geometry) and (
            number := next(gap, None)
        ):
            return f"line {number}, which was passed over, may be part of it"
    for number, squares in lines.items():
        if len(squares) > _TELLING and not any(
            may_be_move(*m, geometry) for m in pairwise(squares)
        ):
            return f"line {number} has no move at all, and may be no part of it"
    return ""


def about_repeats(reading: Reading, geometry: Geometry) -> str:
    """A piece that comes back to its squares so often would at least do so by its moves."""
    right, moves = reading.moves(geometry)
    if right >= 0.9 * moves or 2 * moves < 3 * len(np.unique(reading.numbers[: moves + 1], axis=0)):
        return ""
    return "it seems to name each square more than once"


def about_grid(block: list[Line], unused: list[Line], mark: str | None, geometry: Geometry) -> str:
    inner = layout.without_label_columns(layout.without_margins(block))
    steps = {number for line in inner for number in line.numbers if number > 0}
    last = max(steps, default=0)
    for line in unused if last > len(steps) else ():
        lacking = [n for n in line.numbers if 0 < n <= last + len(line.numbers) and n not in steps]
        if 2 * len(lacking) >= max(len(line.numbers), 4):
            return f"line {line.number}, which was passed over, has steps that it lacks"
    rows = [line.cells for line in block]
    rims = [*rows, *zip(*rows, strict=False), *(line.cells for line in unused)]
    if geometry.may_count_on and any(map(layout.counts_on, rims)):
        return "steps that count along a row or a column may have been taken for labels"
    return _marked_end(block, mark, lacks_start=min(steps, default=0) == 2)


def _marked_end(block: list[Line], mark: str | None, lacks_start: bool) -> str:
    """A stuck run has its first step, and one of the usual marks on all that it did not reach."""
    labels = min(len(line.words) for line in block)
    signs = [
        (line.number, sign)
        for line in block
        for sign in [*line.cells, *line.words[labels:]]
        if isinstance(sign, str) and sign and not tokens.is_hole(sign, mark)
    ]
    for number, sign in signs if len(signs) <= 2 else ():
        if lacks_start or sign.lower() not in _UNVISITED_MARKS:
            return f"{shown(str(sign))} on line {number} may stand for its first or last step"
    return ""
