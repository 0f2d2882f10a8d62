"""The chart of `compare --plot`."""

from __future__ import annotations

from collections.abc import Sequence

from matplotlib.figure import Figure

from .._solver.compare import Result


def draw(results: Sequence[Result]) -> Figure:
    """A dot a run, by size and method. A run that gave up is a lower bound."""
    sizes = list(dict.fromkeys((result.rows, result.cols) for result in results))
    methods = list(dict.fromkeys(result.method for result in results))
    figure = Figure(figsize=(9, 4), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("nodes", "seconds"), strict=True):
        for index, method in enumerate(methods):
            shift = 0.5 * (index - (len(methods) - 1) / 2) / len(methods)
            for status, marker in ("solved", "o"), ("no tour", "x"), ("gave up", "^"):
                runs = [r for r in results if (r.method, r.status) == (method, status)]
                if runs:
                    axes.scatter(
                        [sizes.index((run.rows, run.cols)) + shift for run in runs],
                        [getattr(run, measure) for run in runs],
                        color=f"C{index}",
                        marker=marker,
                        label=method if status == "solved" else f"{method}, {status}",
                    )
        axes.set(yscale="log", xlabel="board", ylabel=measure)
        axes.set_xticks(
            range(len(sizes)),
            [f"{rows}x{cols}" for rows, cols in sizes],
            rotation=45,
            horizontalalignment="right",
            rotation_mode="anchor",
        )
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure
