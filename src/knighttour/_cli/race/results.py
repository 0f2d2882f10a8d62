"""The rows of `compare`. Labels, threads and the count of failures are only for people to read."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..._api.compare import Result
from ..._engines.experiments.trials import Tallies, worst_of
from ..console import duration, estimate_words, status_words
from . import layout

Row = dict[str, Any]  # a `Result`, with "labels", "threads", "no_tour" and "trial"

_PLAIN_FIELDS = Result._fields[: Result._fields.index("ties")]
_LEFT_ALIGNED = ("board", "size", "start", "method", "ties", "status", "estimate")
_SUMS = ("nodes", "backtracks", "seconds", "trials", "solved", "estimated_nodes", "no_tour")


class Labels(NamedTuple):
    """What tells experiments apart. `board` is empty for a plain size."""

    board: str
    size: str
    method: str
    ties: str

    @property
    def board_name(self) -> str:
        return self.board or self.size


def rows_of(results: list[Result], tallies: Tallies, labels: Labels, each: int) -> list[Row]:
    """`each` is the number of rows from a start, if those are single trials; else 0."""
    shared = {"labels": labels, "threads": tallies.threads}
    return [
        {**row._asdict(), **shared, "no_tour": none, "trial": each and place % each + 1}
        for place, (row, none) in enumerate(zip(results, tallies.no_tour, strict=True))
    ]


def summed(rows: Iterable[Row]) -> list[Row]:
    """One row for all starts."""
    groups: dict[Labels, list[Row]] = {}
    for row in rows:
        groups.setdefault(row["labels"], []).append(row)
    return [_sum(group) for group in groups.values()]


def _sum(group: list[Row]) -> Row:
    total = {**group[0], "status": worst_of(row["status"] for row in group)}
    for field in _SUMS:
        values = [row[field] for row in group]
        total[field] = None if None in values else sum(values)
    return {**total, "start": None} if group[1:] else total


def write(rows: list[Row], format: str, is_detailed: bool) -> str:
    fields = Result._fields if is_detailed else _PLAIN_FIELDS
    if format == "json":
        return json_lines({field: row[field] for field in fields} for row in rows)
    if format == "csv":
        axes = max(len(row["start"] or (0, 0)) for row in rows)
        starts = [("", "", "", *(row["start"] or ()))[-axes:] for row in rows]
        lines = [
            [row["rows"], row["cols"], *start, *map(row.get, fields[3:])]
            for row, start in zip(rows, starts, strict=True)
        ]
        names = ["start_layer", "start_row", "start_col"][-axes:]
        return layout.comma_separated([["rows", "cols", *names, *fields[3:]], *lines])
    cells = [_cells(row) for row in rows]
    hidden = [] if is_detailed else ["ties"]
    hidden += ["solved", "rate"] * all(row["trials"] == 1 for row in rows)
    names = [n for n in cells[0] if n not in hidden and any(line[n] for line in cells)]
    left_aligned = [place for place, name in enumerate(names) if name in _LEFT_ALIGNED]
    body = [[line[name] for name in names] for line in cells]
    return layout.FOR_READING[format]([names, *body], left_aligned)


def json_lines(objects: Iterable[Row]) -> str:
    return "[\n" + ",\n".join(map(json.dumps, objects)) + "\n]"


def method_names(every: list[Labels]) -> list[str]:
    """With the ties, where those differ."""
    has_ties = len({labels.ties for labels in every} - {""}) > 1
    return [
        f"{labels.method} ({labels.ties})" if has_ties and labels.ties else labels.method
        for labels in every
    ]


def _cells(row: Row) -> dict[str, str]:
    nodes = row["estimated_nodes"] if row["status"] == "gave up" else None
    is_summary, labels = row["start"] is None, row["labels"]
    return {
        "board": labels.board,
        "size": labels.size,
        "start": "all" if is_summary else ",".join(map(str, row["start"])),
        "method": labels.method,
        "ties": labels.ties,
        "trial": f"{row['trial'] or ''}",
        "status": status_words(row["trials"], row["solved"], row["no_tour"])
        if is_summary
        else row["status"],
        "solved": f"{row['solved']:,}/{row['trials']:,}",
        "rate": f"{row['solved'] / row['trials']:.1%}",
        "nodes": f"{row['nodes']:,}",
        "backtracks": f"{row['backtracks']:,}",
        "time": duration(row["seconds"]),
        "threads": str(row["threads"]),
        "estimate": estimate_words(nodes, row["nodes"], row["seconds"]) if nodes else "",
    }
