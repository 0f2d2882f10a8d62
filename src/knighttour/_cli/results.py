"""The rows of `compare`, as a table, CSV or JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from .._api.compare import Result
from .._engines.trials import worst_of
from .console import duration, estimate_words

Row = dict[str, Any]

_PLAIN_FIELDS = Result._fields[: Result._fields.index("ties")]
_LEFT_ALIGNED = ("size", "start", "method", "ties", "status", "estimate")


def summed(results: Iterable[Result]) -> list[Row]:
    """One row for all starts."""
    groups: dict[object, list[Result]] = {}
    for result in results:
        groups.setdefault((result.rows, result.cols, result.method, result.ties), []).append(result)
    return [_sum(group) for group in groups.values()]


def _sum(group: list[Result]) -> Row:
    row = {**group[0]._asdict(), "status": worst_of(result.status for result in group)}
    for field in "nodes", "backtracks", "seconds", "trials", "solved", "estimated_nodes":
        values = [getattr(result, field) for result in group]
        row[field] = None if None in values else sum(values)
    return {**row, "start": None} if group[1:] else row


def _table(rows: list[Row], is_detailed: bool) -> str:
    lines = [_cells(row) for row in rows]
    hidden = [] if is_detailed else ["ties"]
    hidden += ["solved", "rate"] * all(row["trials"] == 1 for row in rows)
    names = [n for n in lines[0] if n not in hidden and any(line[n] for line in lines)]
    lines.insert(0, dict(zip(names, names, strict=True)))
    layout = {
        name: f"{'<' if name in _LEFT_ALIGNED else '>'}{max(len(line[name]) for line in lines)}"
        for name in names
    }
    return "\n".join(
        "  ".join(format(line[name], layout[name]) for name in names).rstrip() for line in lines
    )


def _cells(row: Row) -> dict[str, str]:
    nodes = row["estimated_nodes"] if row["status"] == "gave up" else None
    return {
        "size": f"{row['rows']}x{row['cols']}",
        "start": "all" if row["start"] is None else "{},{}".format(*row["start"]),
        "method": row["method"],
        "ties": row["ties"] or "",
        "status": row["status"],
        "solved": f"{row['solved']:,}/{row['trials']:,}",
        "rate": f"{row['solved'] / row['trials']:.1%}",
        "nodes": f"{row['nodes']:,}",
        "backtracks": f"{row['backtracks']:,}",
        "time": duration(row["seconds"]),
        "estimate": estimate_words(nodes, row["nodes"], row["seconds"]) if nodes else "",
    }


def _csv(rows: list[Row], is_detailed: bool) -> str:
    rest = (Result._fields if is_detailed else _PLAIN_FIELDS)[3:]
    lines: list[list[object]] = [["rows", "cols", "start_row", "start_col", *rest]]
    lines += [[r["rows"], r["cols"], *(r["start"] or ("", "")), *map(r.get, rest)] for r in rows]
    return "\n".join(",".join("" if cell is None else str(cell) for cell in line) for line in lines)


def _json(rows: list[Row], is_detailed: bool) -> str:
    fields = Result._fields if is_detailed else _PLAIN_FIELDS
    return "[\n" + ",\n".join(json.dumps({f: row[f] for f in fields}) for row in rows) + "\n]"


WRITERS = {"table": _table, "csv": _csv, "json": _json}
