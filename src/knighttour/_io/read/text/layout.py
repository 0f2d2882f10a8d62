"""Lines of cells to one rectangular table: by their order, or by where they stand."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from ...._errors import InputError, plural
from .tokens import Cell, Line

Table = list[list[Cell]]

BLANK = " "  # the cell where a drawing has none


def usual_width(lines: Sequence[Line]) -> int:
    weights = Counter[int]()
    for line in lines:
        weights[len(line.cells)] += len(line.cells)
    return weights.most_common(1)[0][0]


def by_order(lines: Sequence[Line]) -> Table | None:
    return [line.cells for line in lines] if len({len(line.cells) for line in lines}) == 1 else None


def by_position(lines: Sequence[Line]) -> Table | None:
    """If all cells end, or all begin, on evenly spaced columns."""
    if any(line.spans is None or line.words for line in lines):
        return None
    spans = [line.spans or [] for line in lines]
    widest = max(stop - first for row in spans for first, stop in row)
    for edge in 1, 0:
        places = {span[edge] for row in spans for span in row}
        left = min(places)
        pitch = math.gcd(*(place - left for place in places))
        # Without two neighbours somewhere, the pitch is a coincidence.
        if pitch > widest and any(place + pitch in places for place in places):
            table: Table = [[BLANK] * ((max(places) - left) // pitch + 1) for _ in lines]
            for cells, line, row in zip(table, lines, spans, strict=True):
                for cell, span in zip(line.cells, row, strict=True):
                    cells[(span[edge] - left) // pitch] = cell
            return table
    return None


def ragged(lines: Sequence[Line], advice: str = "") -> InputError:
    width = usual_width(lines)
    line = next((line for line in lines if len(line.cells) != width), lines[0])
    cause = f", beside {line.words[0][:30]!r}" if line.words else ""
    return InputError(
        f"line {line.number} has {plural(len(line.cells), 'cell')}{cause}, "
        f"but the other rows have {width}{advice}"
    )


def without_margins(lines: Sequence[Line]) -> list[Line]:
    """Without the empty columns on either side of a spreadsheet."""
    filled = [[n for n, cell in enumerate(line.cells) if cell != ""] for line in lines]
    left = min((places[0] for places in filled if places), default=0)
    right = max((places[-1] + 1 for places in filled if places), default=0)
    return [line._replace(cells=line.cells[left:right]) for line in lines]


def counts_on(cells: Sequence[Cell]) -> bool:
    """Whether these are labels: numbers that count from 0 or 1, or down to it.

    No tour but a (0,1)-leaper's has consecutive steps side by side, so labels are not part of one.
    """
    numbers = list(cells[1:] if cells and cells[0] in ("", BLANK) else cells)
    labels = (list(range(first, first + len(numbers))) for first in (0, 1))
    return len(numbers) > 1 and any(numbers in (label, label[::-1]) for label in labels)


def without_label_lines(lines: Sequence[Line]) -> list[Line]:
    if len(lines) < 2 or usual_width(lines) < 3:
        return list(lines)
    # A row such as "1 2 3" of a numbered list looks like labels, but only while it is short.
    is_list = len(lines) > 3 and counts_on([line.cells[0] for line in lines])
    return [
        line
        for index, line in enumerate(lines)
        if 0 < index < len(lines) - 1
        or not counts_on(line.cells)
        or len(line.cells) < (4 if is_list else 3)
    ]


def without_label_columns(lines: Sequence[Line]) -> list[Line]:
    for edge, rest in (0, slice(1, None)), (-1, slice(-1)):
        column = [line.cells[edge] for line in lines if len(line.cells) > 1]
        if len(column) == len(lines) and counts_on(column) and column[0] != "":
            lines = [
                line._replace(cells=line.cells[rest], spans=line.spans and line.spans[rest])
                for line in lines
            ]
    return list(lines)
