"""`knighttour view`."""

from __future__ import annotations

import os
import sys
import threading
import webbrowser

from ..._counting.puzzles import grade_of
from ..._engines.aims import check_aim, read_aim
from ..._errors import InputError, KnightTourError
from ..._model.options import new_watch
from ..._model.task import Task
from ..._viewer.requests import PLAYED_SQUARES, check_viewable
from ..._viewer.server import Viewer
from ..arguments import Parser, names_a_rule, options_of, task_of
from ..console import board_words, say

_EXAMPLES = """\
  knighttour view
  knighttour view 1000 --start 17,4 --closed
  knighttour view --board puzzle.txt --port 8000 --no-browser"""

_FEWEST_CLUES = 3
_GRADING_SECONDS = 1.0


def run(arguments: list[str]) -> int:
    parser = Parser("view", "Watch tours and searches in the browser.", _EXAMPLES, "[SIZE]")
    parser.add_task()
    parser.add_search()
    parser.add_aims()
    parser.option("--port", "N", "on 127.0.0.1 (default: a free one)", type=int, default=0)
    parser.flag("--no-browser", help="only print the address")
    options = parser.read(arguments)
    if not 0 <= options.port < 2**16:
        raise InputError(f"the port must be from 0 to 65535, not {options.port}")
    task = task_of(options, default_size="8")
    if names_a_rule(options.method) or names_a_rule(options.ties):
        raise InputError("the viewer cannot run a rule; --trace shows its search as text")
    checked = options_of(options, task)
    new_watch(options.max_nodes, options.timeout)  # refuse bad limits here, not on the page
    if aim := read_aim(options.longest, options.fewest, options.uncrossed):
        check_aim(task, checked, aim)
    check_viewable(task, checked.method, aim)
    board = task.board
    is_secret = checked.method == "auto" and _is_puzzle(task)
    settings = {
        "mode": "play" if is_secret else "tour",
        "secret": is_secret,
        "size": [board.rows, board.cols],
        "holes": list(board.each_hole()),
        "clues": [[step, *square] for step, square in board.clues.items()],
        "start": options.start and task.start,
        "end": options.end and task.end,
        "closed": task.closed,
        "leaper": board.leaper,
        "wrap": board.geometry.wrap,
        "symmetry": options.symmetry,
        "aim": aim,
        "method": checked.method,
        "ties": checked.ties,
        "order": options.order,
        "seed": None if options.seed is None else str(options.seed),
        "maxNodes": options.max_nodes and min(options.max_nodes, 2**53),
        "timeout": options.timeout and min(options.timeout, 2**53),
    }
    with Viewer(options.port, settings) as viewer:
        print(viewer.address, flush=True)
        if not options.quiet:
            say(f"{board_words(board)}: open that address; Exit on the page or Ctrl-C stops it")
        if not options.no_browser and _has_display():
            threading.Thread(target=webbrowser.open, args=[viewer.address], daemon=True).start()
        viewer.serve_forever(poll_interval=0.05)
    return 0


def _is_puzzle(task: Task) -> bool:
    """Rather than a tour with a few steps pinned."""
    if len(task.board.clues) < _FEWEST_CLUES or task.board.area > PLAYED_SQUARES:
        return False
    try:
        grade_of(task, new_watch(None, _GRADING_SECONDS))
    except KnightTourError:
        return False
    return True


def _has_display() -> bool:
    """Without one, `webbrowser` would hand the terminal to a text browser."""
    wanted = "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, wanted))
