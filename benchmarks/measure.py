"""Timing that stands up to a noisy machine, and the table of results."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("knighttour"))

# Read in the child itself: its ru_maxrss would include the process that started it.
_PEAK = "\nprint([line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line][0])"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def best(*works: Callable[[], object], rounds: int) -> list[float]:
    """Each one's least time, taking turns so that all meet the same noise."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def process(*arguments: str) -> Callable[[], object]:
    return lambda: subprocess.run(arguments, check=True, capture_output=True)


def quietly(*arguments: str) -> Callable[[], object]:
    nowhere = subprocess.DEVNULL
    return lambda: subprocess.run(arguments, check=True, stdout=nowhere, stderr=nowhere)


def in_child(code: str) -> tuple[list[str], float]:
    """The words that Python code prints in a process of its own, and its peak memory in MB."""
    run = subprocess.run([sys.executable, "-c", code + _PEAK], check=True, stdout=subprocess.PIPE)
    *words, peak = run.stdout.decode().split()
    return words, int(peak) * 1024 / 1e6


class Report:
    def __init__(self) -> None:
        self.rows = [("work", "figure", "target", "")]
        self.is_short = False

    def at_least(self, work: str, figure: float, target: float, unit: str) -> None:
        self._add(work, figure, unit, f">= {target:g}", figure >= target)

    def at_most(self, work: str, figure: float, target: float, unit: str) -> None:
        self._add(work, figure, unit, f"<= {target:g}", figure <= target)

    def note(self, work: str, figure: float, unit: str) -> None:
        self._add(work, figure, unit, "", None)

    def against(self, peer: str, ours: float, theirs: float | None, target: float = 0) -> None:
        work = f"  against {peer}"
        if theirs is None:
            self.rows.append((work, "not timed", "", ""))
        elif target:
            self.at_least(work, theirs / ours, target, "x")
        else:
            self.note(work, theirs / ours, "x")

    def _add(self, work: str, figure: float, unit: str, target: str, met: bool | None) -> None:
        number = f"{figure:.3g}" if figure < 999 else f"{figure:,.0f}"
        verdict = {True: "met", False: "SHORT", None: ""}[met]
        self.is_short |= verdict == "SHORT"
        self.rows.append((work, f"{number} {unit}", target, verdict))

    def table(self) -> str:
        width = max(len(row[0]) for row in self.rows)
        return "\n".join(f"{a:<{width}}  {b:>15}  {c:>8}  {d}" for a, b, c, d in self.rows)
