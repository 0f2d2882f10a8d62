"""How long past its timeout each method runs, wherever in its work the timeout falls."""

import contextlib
import gc
import time

import pytest
from measure import seconds

import knighttour as kt

SHAPES = {
    "3000x3000": lambda: kt.Board(3000),
    "3x3000000": lambda: kt.Board(3, 3 * 10**6),
    "3000x3000, holes": lambda: kt.Board(3000, holes=[(9, 9), (2000, 2001)]),
    "440x440, holes": lambda: kt.Board(440, holes=[(438, 437), (437, 1)]),
    "64x64, clues": lambda: kt.Board(64, clues={n * 130 + 1: (2 * n, 2 * n) for n in range(30)}),
    "30x30, clues": lambda: kt.Board(30, clues={n * 62 + 1: (2 * n, 2 * n) for n in range(14)}),
}
CALLS = {
    **{
        m: lambda board, t, m=m: kt.solve(board, method=m, timeout=t)
        for m in ("auto", "dfs", "pruned", "heuristic", "warnsdorff")
    },
    "count": lambda board, t: kt.count(board, timeout=t),
    "tours": lambda board, t: next(kt.tours(board, timeout=t), None),
}


@pytest.mark.parametrize("call", CALLS)
def test_overrun(report, call):
    overruns = []
    for name, make in SHAPES.items():
        for timeout in 0.02, 0.15, 0.5:

            def work(board=make(), timeout=timeout):  # noqa: B008
                with contextlib.suppress(kt.KnightTourError):
                    CALLS[call](board, timeout)

            overruns.append((seconds(work) - timeout, name))
            wait_for_helpers()
    longest, name = max(overruns)
    report.at_most(f"{call}, the longest overrun ({name})", max(longest, 0), 0.2, "s")


def wait_for_helpers():
    before = -1.0
    while time.process_time() - before > 0.01:
        before = time.process_time()
        time.sleep(0.05)
    gc.collect()
