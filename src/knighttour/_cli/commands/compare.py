"""`knighttour compare`."""

from __future__ import annotations

import io
import os
import sys
from argparse import Namespace
from operator import itemgetter
from types import ModuleType

from ..._api import compare
from ..._engines.experiments.trials import Limits
from ..._errors import InputError, plural
from ..._model.notation import check_choice
from ..._model.options import METHODS, TIES
from ..._system.files import check_writable, file_name, write_whole
from ..arguments import Parser, number
from ..console import Meter, leaving_tidily, remarks, say
from ..race import depths, layout, results
from ..race.plans import Plan, labelled_plans

_EXAMPLES = """\
  knighttour compare 5 6 7 8 --estimate
  knighttour compare 8 --methods pruned,heuristic --all-starts --format csv
  knighttour compare 8 --methods warnsdorff --ties order,pohl,edge --all-starts --summary
  knighttour compare 5..50 --methods warnsdorff --trials 1000 --plot success.png
  knighttour compare --board a.txt b.txt --methods heuristic,rules.py:mine -o race.md
  knighttour compare 6 --methods dfs,heuristic --depths"""

_PLOT_FORMATS = ("png", "svg", "pdf")
_BY_SUFFIX = {".csv": "csv", ".json": "json", ".md": "markdown", ".markdown": "markdown"}
_EXCLUSIVE = [("each", "summary"), *(("depths", name) for name in ("each", "trials", "estimate"))]


def parser() -> Parser:
    parser = Parser("compare", "Run searches side by side.", _EXAMPLES, "SIZE...|--board FILE...")
    parser.option("size", "SIZE", "one size an argument: 8, 5x6, 5..50 or 3x7..12", nargs="*")
    parser.add_shape(several=True)
    methods = "dfs,pruned,heuristic"
    parser.option(
        "--methods", "M,M", f"names, or FILE.py:NAME (default: {methods})", METHODS, default=methods
    )
    starts = parser.add_mutually_exclusive_group()
    starts.add_argument("--start", metavar="SQ", help="default: clue 1, or the first square")
    starts.add_argument("--all-starts", action="store_true", help="from every square")
    parser.flag("--closed", help="look for closed tours")
    parser.option(
        "--ties", "T,T", f"{', '.join(TIES)} (default: edge; with --trials, random)", TIES
    )
    parser.add_order()
    parser.option("--trials", "N", "sum this many runs with different random ties", type=number)
    parser.flag("--each", help="a row for each trial")
    parser.option("--seed", "N", "of the first trial (default: 0)", type=int)
    parser.option("--max-nodes", "N", "for each run", type=number)
    parser.option("--timeout", "S", "for each run (default: 2)", type=float, default=2.0)
    parser.flag("--estimate", help="where dfs gives up, estimate what it would need")
    parser.flag("--summary", help="one row for all starts")
    parser.flag("--depths", help="the nodes at each step, in place of the rows")
    parser.option(
        "--format",
        "F",
        f"{', '.join(layout.FORMATS)} (default: by suffix, or table)",
        layout.FORMATS,
    )
    parser.option("-o --output", "FILE", "write to this file")
    parser.option("--plot", "FILE", "also draw a chart: png, svg or pdf")
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(arguments)
    output = None if options.output in (None, "-") else file_name(options.output)
    format = options.format or _BY_SUFFIX.get(_suffix(output or ""), "table")
    check_choice(format, layout.FORMATS, "format")
    for one, other in _EXCLUSIVE:
        if getattr(options, one) and getattr(options, other):
            raise InputError(f"--{one} cannot be given with --{other}")
    if output is not None:
        check_writable(output)
    plot = None if options.plot is None else _load_plot(options.plot)

    with Meter(not options.quiet) as meter:
        limits = compare.limits_of(options.max_nodes, options.timeout, meter.search)
        plans = labelled_plans(options, limits)
        if options.depths:
            profiles = [depths.profile_of(*each, limits) for plan in plans for each in plan]
            text, figure = depths.write(profiles, format), plot and plot.draw_depths(profiles)
        else:
            rows = [row for plan in plans for row in _rows(plan, limits, options)]
            listed = results.summed(rows) if options.summary else rows
            text = results.write(listed, format, _is_detailed(options))
            figure = plot and plot.draw(rows)
    if output is None:
        sys.stdout.write(text + "\n")
    else:
        _save(output, (text + "\n").encode(errors="backslashreplace"))
    if figure:
        figure.savefig(picture := io.BytesIO(), format=_suffix(options.plot)[1:], dpi=150)
        _save(options.plot, picture.getvalue())
    if not options.quiet:
        runs = sum(len(each.starts) * each.trials for plan in plans for each, _ in plan)
        say(
            f"{plural(runs, 'run')} of at most {options.timeout:g} s each; "
            "sizes are rows x columns, and starts row,col from the top left" + remarks()
        )
    return 0


def _suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def _save(name: str, content: bytes) -> None:
    with leaving_tidily():
        write_whole(name, [content])


def _load_plot(name: str) -> ModuleType:
    check_choice(_suffix(file_name(name))[1:], _PLOT_FORMATS, "suffix for the plot")
    check_writable(name)
    backend = os.environ.pop("MPLBACKEND", None)  # a notebook's may be missing; none is needed
    try:
        from ..race import plot
    except ImportError:
        raise InputError('--plot needs matplotlib: install the extra "plot"') from None
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    return plot


def _rows(plan: Plan, limits: Limits, options: Namespace) -> list[results.Row]:
    found = []
    for experiment, labels in plan:
        rows, tallies = compare.run(experiment, limits, options.estimate, options.each)
        found.append(results.rows_of(rows, tallies, labels, options.each * experiment.trials))
    return compare.by_start([experiment for experiment, _ in plan], found, itemgetter("start"))


def _is_detailed(options: Namespace) -> bool:
    """Scripts that use only the first release's options get only its fields."""
    given = options.order, options.trials, options.seed, options.max_nodes
    has_ties = options.ties is not None and options.ties.strip() not in ("edge", "order", "random")
    return bool(given != (None,) * 4 or has_ties or options.estimate or options.summary)
