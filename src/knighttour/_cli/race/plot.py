"""The charts of `compare --plot`."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..._errors import printable
from .depths import Profile, names_of
from .results import Row, method_names, summed


def draw(rows: list[Row]) -> Figure:
    return (_success if any(row["trials"] > 1 for row in rows) else _effort)(rows)


def draw_depths(profiles: list[Profile]) -> Figure:
    figure = Figure(figsize=(9, 4), layout="constrained")
    axes = figure.subplots()
    for index, (name, (_, nodes, status)) in enumerate(
        zip(names_of(profiles), profiles, strict=True)
    ):
        axes.plot(
            range(1, len(nodes) + 1),
            nodes,
            marker="." if len(nodes) <= 200 else "",
            linewidth=1,
            linestyle=("-", "--", ":")[index % 3],  # exhausted searches lie on each other
            label=_as_text(f"{name}: {status}"),
        )
    axes.set(yscale="log", ylabel="nodes", xlabel="step")
    _finish(figure, axes, None)
    return figure


def _as_text(label: str) -> str:
    """Else dollars would be mathematics, and a leading underscore would hide it."""
    return " " * label.startswith("_") + printable(label).replace("$", r"\$")


def _boards(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(row["labels"].board_name for row in rows))


def _success(every: list[Row]) -> Figure:
    """A line a method and tie-break: the share of runs that found a tour, over all starts."""
    rows = summed(every)
    boards, lines = _boards(rows), dict[str, list[tuple[int, float]]]()
    places = {board: place for place, board in enumerate(boards)}
    all_square = all(row["rows"] == row["cols"] and not row["labels"].board for row in rows)
    for row in rows:
        labels = row["labels"]
        name = f"{labels.method}, ties: {labels.ties}" if labels.ties else labels.method
        place = row["rows"] if all_square else places[labels.board_name]
        lines.setdefault(name, []).append((place, 100 * row["solved"] / row["trials"]))
    figure = Figure(figsize=(9, 4), layout="constrained")
    axes = figure.subplots()
    for name, points in lines.items():
        axes.plot(*zip(*sorted(points), strict=True), marker=".", linewidth=1, label=_as_text(name))
    axes.set(ylim=(-2, 102), ylabel="runs that found a tour (%)", xlabel="side of the board")
    _finish(figure, axes, None if all_square else boards)
    return figure


def _finish(figure: Figure, axes: Axes, boards: list[str] | None) -> None:
    if boards is None:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        axes.set_xlabel("board")
        names = list(map(_as_text, boards))
        axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    if not figure.legends:
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)


def _effort(rows: list[Row]) -> Figure:
    """A dot a run, by board and method. A run that gave up is a lower bound."""
    names = method_names([row["labels"] for row in rows])
    boards, methods = _boards(rows), list(dict.fromkeys(names))
    figure = Figure(figsize=(9, 4), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("nodes", "seconds"), strict=True):
        for index, method in enumerate(methods):
            shift = 0.5 * (index - (len(methods) - 1) / 2) / len(methods)
            for status, marker in ("solved", "o"), ("no tour", "x"), ("gave up", "^"):
                named = zip(names, rows, strict=True)
                if runs := [r for name, r in named if (name, r["status"]) == (method, status)]:
                    axes.scatter(
                        [boards.index(run["labels"].board_name) + shift for run in runs],
                        [run[measure] for run in runs],
                        color=f"C{index}",
                        marker=marker,
                        label=_as_text(method if status == "solved" else f"{method}, {status}"),
                    )
        axes.set(yscale="log", ylabel=measure)
        _finish(figure, axes, boards)
    return figure
