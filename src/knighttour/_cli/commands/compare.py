"""`knighttour compare`."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Sequence

from ..._errors import InputError
from ..._notation import check_choice, read_size
from ..._shape import Shape
from ..._solver.compare import Result, compare
from ..._solver.options import METHODS, SEARCHES, TIES
from ..._system.files import file_name, write_whole
from ..arguments import Parser
from ..console import Meter, duration, plural, say

_EXAMPLES = """\
  knighttour compare 5 6 7 8
  knighttour compare 8 --methods pruned,heuristic --all-starts --format csv
  knighttour compare 5 6 7 8 10 --plot nodes.png"""

_DEFAULT_SECONDS = 2.0
_PLOT_FORMATS = ("png", "svg", "pdf")


def run(arguments: list[str]) -> int:
    parser = Parser("compare", "Run searches side by side.", _EXAMPLES, "SIZE...")
    parser.option("size", "SIZE", "one size an argument: 8 or 5x6", nargs="+")
    parser.option("--methods", "M,M", "default: dfs,pruned,heuristic", default=",".join(SEARCHES))
    starts = parser.add_mutually_exclusive_group()
    starts.add_argument("--start", metavar="SQ", help="default: 0,0")
    starts.add_argument("--all-starts", action="store_true", help="from every square")
    parser.add_ties()
    parser.option(
        "--timeout", "S", "for each run (default: 2)", type=float, default=_DEFAULT_SECONDS
    )
    parser.option("--format", "F", "table (default), csv or json", default="table")
    parser.option("--plot", "FILE", "also draw nodes and time: png, svg or pdf")
    options = parser.read(arguments)
    boards = [Shape(*read_size(size)) for size in options.size]
    methods = [method.strip() for method in options.methods.split(",")]
    for method in methods:
        check_choice(method, METHODS, "method")
    check_choice(options.ties, TIES, "ties")
    check_choice(options.format, tuple(_WRITERS), "format")
    if options.plot is not None:
        plot_format = os.path.splitext(file_name(options.plot))[1][1:].lower()
        check_choice(plot_format, _PLOT_FORMATS, "suffix for the plot")
        try:
            from ..plot import draw
        except ImportError:
            raise InputError('--plot needs matplotlib: install the extra "plot"') from None

    start = None if options.all_starts else "0,0" if options.start is None else options.start
    with Meter(not options.quiet) as meter:
        results = list(compare(boards, methods, start, options.ties, options.timeout, meter.search))
    print(_WRITERS[options.format](results))
    if options.plot is not None:
        picture = io.BytesIO()
        draw(results).savefig(picture, format=plot_format, dpi=150)
        write_whole(options.plot, [picture.getvalue()])
    if not options.quiet:
        say(
            f"{plural(len(results), 'run')} of at most {options.timeout:g} s each; "
            "sizes are rows x columns, and starts row,col from the top left"
        )
    return 0


def _table(results: Sequence[Result]) -> str:
    lines = [("size", "start", "method", "status", "nodes", "backtracks", "time")]
    for rows, cols, (row, col), method, status, nodes, backtracks, seconds in results:
        figures = f"{nodes:,}", f"{backtracks:,}", duration(seconds)
        lines.append((f"{rows}x{cols}", f"{row},{col}", method, status, *figures))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(f"{line[n]:{'<' if n < 4 else '>'}{width}}" for n, width in enumerate(widths))
        for line in lines
    )


def _csv(results: Sequence[Result]) -> str:
    lines = ["rows,cols,start_row,start_col,method,status,nodes,backtracks,seconds"]
    lines += [",".join(map(str, (*r[:2], *r.start, *r[3:]))) for r in results]
    return "\n".join(lines)


def _json(results: Sequence[Result]) -> str:
    return "[\n" + ",\n".join(json.dumps(result._asdict()) for result in results) + "\n]"


_WRITERS = {"table": _table, "csv": _csv, "json": _json}
