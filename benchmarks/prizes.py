"""`make bench-prize`: the longest runs, each held to its known answer."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import numpy as np
import pytest
from measure import in_child
from oracle import check, check_path

import knighttour as kt

COUNT = """
import time, knighttour as kt
began = time.perf_counter()
print(kt.count(kt.Board({side}, leaper="{leaper}"), **{options}), time.perf_counter() - began)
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
    (count, time), memory = in_child(
        COUNT.format(side=side, leaper=leaper, options={"closed": True})
    )
    assert int(count) == loops
    report.at_most(f"count closed {side}x{side}, {leaper}", float(time), 40, "s")
    report.at_most("  memory", memory, 2000, "MB")


def test_all_tours_of_the_chessboard(report, tmp_path):
    def bytes_on_disk():
        with suppress(FileNotFoundError):  # one was renamed meanwhile
            return sum(path.stat().st_size for path in tmp_path.iterdir())
        return 0

    code, disk = COUNT.format(side=8, leaper="knight", options={"workdir": str(tmp_path)}), 0
    with ThreadPoolExecutor() as pool:
        child = pool.submit(in_child, code)
        while not wait([child], timeout=0.1).done:
            disk = max(disk, bytes_on_disk())
    (count, time), memory = child.result()
    assert int(count) == 19_591_828_170_979_904
    report.at_most("count open 8x8", float(time) / 60, 30, "min")
    report.at_most("  memory", memory, 16_000, "MB")
    report.at_most("  disk", disk / 1e9, 40, "GB")


def test_the_longest_path_of_a_long_strip(report):
    """Its bound is not reached, so the sweep must show that with all of its states."""
    board = kt.Board.from_mask(np.random.default_rng(0).random((5, 300)) >= 0.03)
    path = check_path(kt.solve(board, longest=True), 5, 300, board.holes)
    assert path.optimal
    report.note("longest, 5x300 with 3% holes", path.stats.seconds, "s")
