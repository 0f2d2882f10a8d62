"""Symmetric tours, measures and other leapers."""

import contextlib
import functools
import itertools

import peers
import pytest
from measure import best, in_child, seconds

import knighttour as kt

COUNT = """
import time, knighttour
count = knighttour.count
began = time.process_time()
print(count({side}, closed=True, symmetry="{symmetry}"), time.process_time() - began)
"""


def decide(board, **asked):
    with contextlib.suppress(kt.NoTourError):
        kt.solve(board, **asked)


def slowest(sizes):
    cases = itertools.product(sizes, ["half-turn", "quarter-turn", "mirror"], [False, True])
    works = (lambda c=c: decide(c[0], symmetry=c[1], closed=c[2]) for c in cases)
    return max(best(*works, rounds=3))


def test_symmetric_tours(report):
    small = itertools.product(range(1, 13), repeat=2)
    report.at_most("a symmetry, the slowest up to 12x12", 1000 * slowest(small), 10, "ms")
    large = itertools.product(range(198, 203), repeat=2)
    report.at_most("  from 198x198 to 202x202", 1000 * slowest(large), 1000, "ms")


@pytest.mark.parametrize(
    ("side", "symmetry", "loops"), [(8, "half-turn", 2_432_932), (10, "quarter-turn", 831_804)]
)
def test_symmetric_counts(report, side, symmetry, loops):
    runs = [in_child(COUNT.format(side=side, symmetry=symmetry))[0] for _ in range(3)]
    assert {int(count) for count, _ in runs} == {loops}
    time = min(float(time) for _, time in runs)
    report.note(f"count closed {side}x{side}, {symmetry}, CPU time", 1000 * time, "ms")


def test_listing_and_distinct(report, one_core):
    listed = []
    loops = functools.partial(kt.tours, 10, closed=True, symmetry="quarter-turn")
    in_order = seconds(lambda: listed.append(sum(1 for _ in loops())))
    (time,) = best(lambda: listed.append(sum(1 for _ in loops(ordered=False))), rounds=3)
    assert set(listed) == {831_804}
    report.note("list closed 10x10, quarter-turn", in_order, "s")
    report.note("  with ordered=False", time, "s")
    report.against("SSHAM's bare visit", time, peers.outside("SSHAM quarter-turn"), 1)
    (time,) = best(lambda: kt.count(6, 7, closed=True, distinct=True), rounds=3)
    report.note("count closed 6x7, distinct", 1000 * time, "ms")


def test_measures(report):
    def each(side):
        tour = kt.solve(side, symmetry="half-turn")
        (time,) = best(lambda: (tour.crossings, tour.turns, tour.symmetries, tour.magic), rounds=3)
        return time / len(tour) * 1e9

    small, large = each(100), each(1000)
    report.note("all four measures of 1000x1000, a square", large, "ns")
    report.at_most("  against 100x100", large / small, 3, "x")


def test_leapers(report):
    sizes = {"giraffe": ["8", "9x10", "10", "8x10"], "zebra": ["8", "10", "12", "9x10"]}
    sizes["antelope"] = ["12", "14"]
    boards = [kt.Board(size, leaper=name) for name in sizes for size in sizes[name]]
    times = best(*(lambda b=b: decide(b, closed=True) for b in boards), rounds=3)
    report.at_most(
        "closed tours of other leapers, the slowest of 10", 1000 * max(times), 1000, "ms"
    )
    (time,) = best(lambda: kt.solve(kt.Board(100, leaper="giraffe"), closed=True), rounds=3)
    report.at_most("  giraffe, 100x100", 1000 * time, 5000, "ms")
