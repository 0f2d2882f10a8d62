"""`make bench-prize`: the longest runs, each held to its known answer."""

import numpy as np
import pytest
from measure import in_child
from oracle import check, check_path

import knighttour as kt

COUNT = """
import time, knighttour as kt
began = time.perf_counter()
print(kt.count(kt.Board({side}, leaper="{leaper}"), closed=True), time.perf_counter() - began)
"""


def test_plain_dfs_on_the_chessboard(report):
    tour = check(kt.solve(8, method="dfs"), 8, 8, start=(0, 0))
    assert tour.stats.nodes == 262_140_450_272 and tour == kt.solve(8, method="pruned")
    report.note("dfs on 8x8", tour.stats.seconds, "s")


@pytest.mark.parametrize(
    ("side", "leaper", "loops"),
    [(8, "knight", 13_267_364_410_532), (10, "giraffe", 1_018_865_516_976)],
)
def test_closed_tours(report, side, leaper, loops):
    (count, time), memory = in_child(COUNT.format(side=side, leaper=leaper))
    assert int(count) == loops
    report.note(f"count closed {side}x{side}, {leaper}", float(time), "s")
    report.note("  memory", memory, "MB")


def test_the_longest_path_of_a_long_strip(report):
    """Its bound is not reached, so the sweep must show that with all of its states."""
    board = kt.Board.from_mask(np.random.default_rng(0).random((5, 300)) >= 0.03)
    path = check_path(kt.solve(board, longest=True), 5, 300, board.holes)
    assert path.optimal
    report.note("longest, 5x300 with 3% holes", path.stats.seconds, "s")
