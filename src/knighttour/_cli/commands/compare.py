"""`knighttour compare`."""

from __future__ import annotations

import io
import os
import re

from ..._api.compare import compare
from ..._errors import InputError, plural, shown
from ..._model.notation import check_choice
from ..._model.options import METHODS, TIES
from ..._system.files import check_writable, file_name, write_whole
from .. import results
from ..arguments import Parser, number
from ..console import Meter, leaving_tidily, say

_EXAMPLES = """\
  knighttour compare 5 6 7 8 --estimate
  knighttour compare 8 --methods pruned,heuristic --all-starts --format csv
  knighttour compare 8 --methods warnsdorff --ties order,pohl,edge --all-starts --summary
  knighttour compare 5..50 --methods warnsdorff --trials 1000 --plot success.png"""

_PLOT_FORMATS = ("png", "svg", "pdf")
_LONGEST_RANGE = 10_000


def parser() -> Parser:
    parser = Parser("compare", "Run searches side by side.", _EXAMPLES, "SIZE...")
    parser.option("size", "SIZE", "one size an argument: 8, 5x6, 5..50 or 3x7..12", nargs="+")
    methods = "dfs,pruned,heuristic"
    parser.option("--methods", "M,M", f"default: {methods}", METHODS, default=methods)
    starts = parser.add_mutually_exclusive_group()
    starts.add_argument("--start", metavar="SQ", help="default: 0,0")
    starts.add_argument("--all-starts", action="store_true", help="from every square")
    parser.option(
        "--ties", "T,T", f"{', '.join(TIES)} (default: edge; with --trials, random)", TIES
    )
    parser.add_order()
    parser.option("--trials", "N", "sum this many runs with different random ties", type=number)
    parser.option("--seed", "N", "of the first trial (default: 0)", type=int)
    parser.option("--max-nodes", "N", "for each run", type=number)
    parser.option("--timeout", "S", "for each run (default: 2)", type=float, default=2.0)
    parser.flag("--estimate", help="where dfs gives up, estimate what it would need")
    parser.flag("--summary", help="one row for all starts")
    parser.option("--format", "F", "table (default), csv or json", results.WRITERS, default="table")
    parser.option("--plot", "FILE", "also draw a chart: png, svg or pdf")
    return parser


def run(arguments: list[str]) -> int:
    options = parser().read(arguments)
    check_choice(options.format, results.WRITERS, "format")
    if options.plot is not None:
        plot_format = os.path.splitext(file_name(options.plot))[1][1:].lower()
        check_choice(plot_format, _PLOT_FORMATS, "suffix for the plot")
        check_writable(options.plot)
        backend = os.environ.pop("MPLBACKEND", None)  # a notebook's may be missing; none is needed
        try:
            from ..plot import draw
        except ImportError:
            raise InputError('--plot needs matplotlib: install the extra "plot"') from None
        finally:
            if backend is not None:
                os.environ["MPLBACKEND"] = backend

    ties = None if options.ties is None else _words(options.ties)
    with Meter(not options.quiet) as meter:
        rows = compare(
            [size for word in options.size for size in _sizes(word)],
            _words(options.methods),
            starts="all"
            if options.all_starts
            else ["0,0" if options.start is None else options.start],
            ties=ties,
            order=options.order,
            trials=1 if options.trials is None else options.trials,
            seed=options.seed or 0,
            max_nodes=options.max_nodes,
            timeout=options.timeout,
            estimate=options.estimate,
            progress=meter.search,
        )
    # Scripts that use only the first release's options get only its fields.
    given = options.order, options.trials, options.seed, options.max_nodes
    is_detailed = (
        given != (None,) * 4
        or ties not in (None, ["edge"], ["order"], ["random"])
        or options.estimate
        or options.summary
    )
    listed = results.summed(rows) if options.summary else [row._asdict() for row in rows]
    print(results.WRITERS[options.format](listed, is_detailed))
    if options.plot is not None:
        picture = io.BytesIO()
        draw(rows).savefig(picture, format=plot_format, dpi=150)
        with leaving_tidily():
            write_whole(options.plot, [picture.getvalue()])
    if not options.quiet:
        say(
            f"{plural(sum(row.trials for row in rows), 'run')} of at most {options.timeout:g} s "
            "each; sizes are rows x columns, and starts row,col from the top left"
        )
    return 0


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _sizes(word: str) -> list[str]:
    if not (found := re.fullmatch(r"(.*?)(\d{1,10})\.\.(\d{1,10})(.*)", word)):
        return [word]
    sides = range(int(found[2]), int(found[3]) + 1)
    if not 0 < len(sides) <= _LONGEST_RANGE:
        raise InputError(f"the range {shown(word)} must rise, by less than {_LONGEST_RANGE:,}")
    return [f"{found[1]}{side}{found[4]}" for side in sides]
