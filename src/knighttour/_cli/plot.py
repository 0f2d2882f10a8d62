"""The chart of `compare --plot`."""

from __future__ import annotations

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .._api.compare import Result
from .results import summed


def draw(results: Sequence[Result]) -> Figure:
    return (_success if any(result.trials > 1 for result in results) else _effort)(results)


def _success(results: Sequence[Result]) -> Figure:
    """A line a method and tie-break: the share of runs that found a tour, over all starts."""
    rows = summed(results)
    sizes = list(dict.fromkeys((row["rows"], row["cols"]) for row in rows))
    all_square = all(height == width for height, width in sizes)
    places = {size: size[0] if all_square else index for index, size in enumerate(sizes)}
    figure = Figure(figsize=(9, 4), layout="constrained")
    axes = figure.subplots()
    for method, ties in dict.fromkeys((row["method"], row["ties"]) for row in rows):
        points = sorted(
            (places[row["rows"], row["cols"]], 100 * row["solved"] / row["trials"])
            for row in rows
            if (row["method"], row["ties"]) == (method, ties)
        )
        label = f"{method}, ties: {ties}" if ties else method
        axes.plot(*zip(*points, strict=True), marker=".", linewidth=1, label=label)
    axes.set(ylim=(-2, 102), ylabel="runs that found a tour (%)", xlabel="side of the board")
    _finish(figure, axes, None if all_square else sizes)
    return figure


def _finish(figure: Figure, axes: Axes, sizes: list[tuple[int, int]] | None) -> None:
    if sizes is None:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        axes.set_xlabel("board")
        names = [f"{rows}x{cols}" for rows, cols in sizes]
        axes.set_xticks(range(len(sizes)), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    if not figure.legends:
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)


def _effort(results: Sequence[Result]) -> Figure:
    """A dot a run, by size and method. A run that gave up is a lower bound."""
    several_ties = len({result.ties for result in results} - {None}) > 1

    def name_of(result: Result) -> str:
        return f"{result.method} ({result.ties})" if several_ties and result.ties else result.method

    sizes = list(dict.fromkeys((result.rows, result.cols) for result in results))
    methods = list(dict.fromkeys(map(name_of, results)))
    figure = Figure(figsize=(9, 4), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("nodes", "seconds"), strict=True):
        for index, method in enumerate(methods):
            shift = 0.5 * (index - (len(methods) - 1) / 2) / len(methods)
            for status, marker in ("solved", "o"), ("no tour", "x"), ("gave up", "^"):
                runs = [r for r in results if (name_of(r), r.status) == (method, status)]
                if runs:
                    axes.scatter(
                        [sizes.index((run.rows, run.cols)) + shift for run in runs],
                        [getattr(run, measure) for run in runs],
                        color=f"C{index}",
                        marker=marker,
                        label=method if status == "solved" else f"{method}, {status}",
                    )
        axes.set(yscale="log", ylabel=measure)
        _finish(figure, axes, sizes)
    return figure
