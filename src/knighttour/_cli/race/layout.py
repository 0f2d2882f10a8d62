"""Lines of cells as a table, as Markdown or as CSV. A user's names stay text in each."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterable

from ..._errors import printable

# An underscore between letters is no emphasis.
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])")


def table(lines: list[list[str]], left_aligned: Collection[int]) -> str:
    """The first line is the heading."""
    return "\n".join("  ".join(line).rstrip() for line in _padded(lines, left_aligned))


def markdown(lines: list[list[str]], left_aligned: Collection[int]) -> str:
    escaped = [[_MARKUP.sub(r"\\\g<0>", cell) for cell in line] for line in lines]
    heading, rule, *body = _padded(
        [escaped[0], ["---"] * len(lines[0]), *escaped[1:]], left_aligned
    )
    rule = [
        cell.replace(" ", "-")[1:] + "-:"[at not in left_aligned] for at, cell in enumerate(rule)
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in (heading, rule, *body))


def _padded(lines: list[list[str]], left_aligned: Collection[int]) -> list[list[str]]:
    columns = []
    for place, column in enumerate(zip(*lines, strict=True)):
        cells = list(map(printable, column))
        width, pad = max(map(len, cells)), str.ljust if place in left_aligned else str.rjust
        columns.append([pad(cell, width) for cell in cells])
    return list(map(list, zip(*columns, strict=True)))


def comma_separated(lines: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_no_formula, line) for line in lines)
    return out.getvalue()[:-1]


def _no_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return "'" * cell.startswith(("=", "+", "-", "@")) + printable(cell)


FOR_READING = {"table": table, "markdown": markdown}
FORMATS = ("table", "csv", "json", "markdown")
