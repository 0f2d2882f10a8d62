"""Reads tours as people write them. Each reader takes its lines, and the rest is accounted for."""

from __future__ import annotations

import re

from ....._errors import InputError
from ....._model.geometry import Geometry
from ....._model.shape import Shape
from ...text import tokens
from ...text.tokens import Text
from ..candidate import Candidate
from .columns import take_columns
from .grids import take_grids
from .pgn import main_line
from .sequences import take_names, take_pairs

_GROUP = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_MATLAB_MATRIX = re.compile(r"\[[^\[\];]*\d[ ,]+\d[^\[\];]*;[^\[\]]*\]")
_BORDER = re.compile(r"(?m)^[ \t]*([_*])\1{3,}[ \t]*$")


def read_written(
    whole: str, board: Shape | None, mark: str | None, geometry: Geometry
) -> list[Candidate]:
    tokens.check_nesting(whole)
    whole = _BORDER.sub(
        lambda line: line[0] if line[0].strip() == mark else "---", main_line(whole)
    )
    whole = _MATLAB_MATRIX.sub(lambda matrix: matrix[0].replace(";", "] ["), whole)
    text = tokens.numbered(_with_groups_unwrapped(whole))
    found = [
        tour
        for take in (take_columns, take_names, take_pairs)
        for tour in take(text, board, geometry)
    ]
    rows = _rows(text, mark)
    lines = tokens.lines_of(enumerate(raw for _, raw in rows), mark)
    # The grids' reader counts rows; a line of the file may hold several.
    lines = [line._replace(number=rows[line.number][0]) for line in lines]
    grids, used = take_grids(lines, board, mark, geometry, is_alone=not found)
    if not found and not grids:
        raise InputError("found no table of numbers or marks, and no list of squares")
    passed_over = sorted({line.number for line in lines if len(line.numbers) > 1} - used)
    found = sorted(found + grids, key=lambda candidate: candidate.line)
    return [candidate._replace(passed_over=passed_over) for candidate in found]


def _with_groups_unwrapped(text: str) -> str:
    """Put each list within a list on one line, and keep the other lines' numbers."""
    carried = 0

    def unwrap(found: re.Match[str]) -> str:
        nonlocal carried
        if found[1] is None:  # a line's end: make up for those that were taken out
            ends, carried = carried + 1, 0
            return "\n" * ends
        is_nested = re.search(r"[\[({\])},]\s*$", text[max(found.start() - 99, 0) : found.start()])
        if not is_nested:
            return found[0]
        carried += found[0].count("\n")
        return found[0].replace("\n", " ")

    return re.sub(f"{_GROUP.pattern}|\n", unwrap, text)


def _rows(text: Text, mark: str | None) -> list[tuple[int, str]]:
    """Each line, or each of its rows if brackets hold them."""
    rows = []
    for number, line in text.items():
        groups = [group for group in _GROUP.findall(line) if len(tokens.cells_of(group, mark)) > 2]
        outside = tokens.cells_of(_GROUP.sub("", line), mark) if groups else []
        begins_list = re.search(r"[\[({]\s*[\[({]", line)
        if not groups or len(outside) > (5 if begins_list or groups[1:] else 2):
            rows.append((number, line))
            continue
        if begins_list:
            rows.append((number, ""))
        rows += [(number, group) for group in groups]
    return rows
