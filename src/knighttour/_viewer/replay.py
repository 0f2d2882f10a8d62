"""The events of a trace, packed for the page."""

from __future__ import annotations

import threading
import time

from .._core.engine import FOUND, RUNNING
from .._core.experiments.trace import Trace

LONGEST_BATCH = 0.1  # seconds


class Replay:
    def __init__(self, trace: Trace) -> None:
        self._trace, self._lock = trace, threading.Lock()

    def following(self, count: int) -> dict[str, object]:
        """Up to `count` more nodes, each as [squares taken back first, row, col, neighbours]."""
        nodes, taken_back, deadline = [], 0, time.monotonic() + LONGEST_BATCH
        with self._lock:
            for action, _, square, _ in self._trace:
                if action == "take back":
                    taken_back += 1
                    continue
                nodes.append([taken_back, *square, self._trace.unvisited_neighbours()])
                taken_back = 0
                if len(nodes) == count or time.monotonic() > deadline:
                    break
            status = {RUNNING: "running", FOUND: "solved"}.get(self._trace.outcome, "no tour")
        return {"events": nodes, "status": status}
