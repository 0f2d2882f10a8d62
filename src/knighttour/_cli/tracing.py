"""`--trace`: a line for each square that a search places or takes back."""

from __future__ import annotations

import sys
from functools import cache

from .._core.engine import FOUND
from .._core.watch import Watch
from .._engines.experiments.watching import trace_task, traced_tour
from .._model.options import Options
from .._model.task import Task
from .._model.walk import Walk


def print_trace(task: Task, options: Options, watch: Watch) -> Walk:
    """It then returns or raises as solving would."""
    board, trace = task.board, trace_task(task, options, watch)
    name, longest = cache(board.name), board.public((board.rows - 1, board.cols - 1))
    widest = max(len(name(longest)), len(name(board.public((0, board.cols - 1)))))
    steps, names = max(len(str(board.squares)), 4), max(widest, 6)
    write = sys.stdout.write
    write(f"{'step':>{steps}}  action     {'square':<{names}}  to try next (accessibility)\n")
    try:
        for action, step, square, candidates in trace:
            rest = " ".join([f"{name(target)} ({moves})" for target, moves in candidates])
            if not rest and action == "place" and trace.outcome != FOUND:
                rest = "dead end"
            write(f"{step:>{steps}}  {action:<9}  {name(square):<{names}}  {rest}".rstrip() + "\n")
    finally:
        sys.stdout.flush()
    return traced_tour(trace, task, watch)
