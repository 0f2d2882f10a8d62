"""Lets other threads learn of Ctrl-C, which Python tells only the main one.

A library must leave signal handlers alone, so this only looks at what the main thread is doing.
"""

from __future__ import annotations

import sys


def main_interrupt() -> BaseException | None:
    """For any other thread: the Ctrl-C that the main one is handling, or that has ended it."""
    threading = sys.modules.get("threading")
    if threading is None or threading.get_ident() == (main := threading.main_thread()).ident:
        return None
    handled = sys._current_exceptions().get(main.ident)
    error = handled[1] if isinstance(handled, tuple) else handled  # a triple before Python 3.12
    for _ in range(8):  # cleaning up may have raised others since
        if error is None or isinstance(error, KeyboardInterrupt):
            break
        error = error.__context__
    error = error or getattr(sys, "last_value", None)
    return error if isinstance(error, KeyboardInterrupt) else None
