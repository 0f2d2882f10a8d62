"""How long past its timeout each method runs, wherever in its work the timeout falls."""

import gc
import time
from functools import partial

import pytest
from measure import seconds

import knighttour as kt

SHAPES = {
    "3000x3000": lambda: kt.Board(3000),
    "3x3000000": lambda: kt.Board(3, 3 * 10**6),
    "3000x3000, holes": lambda: kt.Board(3000, holes=[(9, 9), (2000, 2001)]),
    "440x440, holes": lambda: kt.Board(440, holes=[(438, 437), (437, 1)]),
    "6x3000, wazir": lambda: kt.Board(6, 3000, leaper=(0, 1)),
    "64x64, clues": lambda: kt.Board(64, clues={n * 130 + 1: (2 * n, 2 * n) for n in range(30)}),
    "30x30, clues": lambda: kt.Board(30, clues={n * 62 + 1: (2 * n, 2 * n) for n in range(14)}),
}
CALLS = {
    **{
        m: lambda board, t, m=m: kt.solve(board, method=m, timeout=t)
        for m in ("auto", "dfs", "pruned", "heuristic", "warnsdorff", "random", "uniform")
    },
    "rule": lambda board, t: kt.solve(board, method=lambda walk, square: 0, timeout=t),
    "depths": lambda board, t: kt.nodes_by_depth(board, timeout=t) is not None,
    "solve_many": lambda board, t: kt.solve_many([board] * 2, method="heuristic", timeout=t),
    "unordered": lambda board, t: next(kt.tours(board, timeout=t, ordered=False), None),
    "count": lambda board, t: kt.count(board, timeout=t),
    "tours": lambda board, t: next(kt.tours(board, timeout=t), None),
}


def is_refused(call, board):
    """Such a case says nothing of a timeout."""
    if board.clues:
        return call in ("warnsdorff", "random", "uniform")
    return call in ("count", "uniform") and board.rows * board.cols > 20_000


def run(call, board, timeout):
    """Each of these boards has a tour, so the only ends are an answer and giving up."""
    try:
        assert CALLS[call](board, timeout)
    except kt.SearchLimitError as error:
        assert "the time limit" in str(error) or call == "warnsdorff"


@pytest.mark.parametrize("call", CALLS)
def test_overrun(report, call):
    overruns = []
    for name, make in SHAPES.items():
        if is_refused(call, make()):
            with pytest.raises(kt.InputError):
                CALLS[call](make(), None)
            continue
        for timeout in 0.02, 0.15, 0.5:
            overruns.append((seconds(partial(run, call, make(), timeout)) - timeout, name))
            wait_for_helpers()
    longest, name = max(overruns)
    report.at_most(f"{call}, the longest overrun ({name})", max(longest, 0), 0.2, "s")


def wait_for_helpers():
    before = -1.0
    while time.process_time() - before > 0.01:
        before = time.process_time()
        time.sleep(0.05)
    gc.collect()
