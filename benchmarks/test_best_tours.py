"""The fewest crossings and turns, and the longest uncrossed paths: how good, and how soon."""

from time import perf_counter

import pytest
from measure import best, in_child
from shapes import scattered_holes

import knighttour as kt

MEASURES = "crossings", "turns"
# In a process of its own, so that the patterns of the rims are searched for too.
FIRST_CALL = """
import time, knighttour as kt
began = time.perf_counter()
tour = kt.solve({size}, closed={closed}, fewest="{measure}")
print(tour.{measure}, time.perf_counter() - began)
"""
# In moves: OEIS A003192 and A157416.
PATHS = {8: 35, 9: 47, 10: 61, 11: 76, 12: 94, 13: 113, 14: 135}
LOOPS = {8: 32, 9: 42, 10: 54, 11: 70, 12: 86, 13: 106, 14: 126}


def first_call(size, closed, measure):
    (value, time), _ = in_child(FIRST_CALL.format(size=size, closed=closed, measure=measure))
    return int(value), float(time)


def timed(*arguments, **options):
    began = perf_counter()
    return kt.solve(*arguments, **options), perf_counter() - began


@pytest.mark.parametrize(
    ("side", "most", "seconds"),
    [
        *[(6, (52, 32), 1), (8, (69, 45), 1)],
        *[(12, (96, 78), 10), (16, (125, 110), 10), (24, (190, 176), 10)],
        *[(side, (10 * side, 8 * side), 10) for side in (26, 32, 38, 40, 46)],
    ],
)
def test_small_boards(report, side, most, seconds):
    for measure, target in zip(MEASURES, most, strict=True):
        value, time = first_call(side, True, measure)
        report.at_most(f"fewest {measure}, closed {side}x{side}", value, target, "")
        report.at_most("  time", time, seconds, "s")


@pytest.mark.parametrize(
    ("size", "closed"),
    [
        *[((side, side), True) for side in (48, 50, 100, 200, 10**9)],
        *[((100, 100), False), ((101, 101), False), ((101, 100), True), ((102, 101), True)],
        *[((60, 10**6), True), ((7, 10**9), True)],
    ],
    ids=str,
)
def test_large_rectangles(report, size, closed):
    kind, mean = "closed" if closed else "open", sum(size) / 2
    for measure, rate in zip(MEASURES, (9, 8), strict=True):
        value, time = first_call(size, closed, measure)
        work = f"fewest {measure}, {kind} {size[0]}x{size[1]}: over {rate}n"
        report.at_most(work, value - rate * mean, 20, "")
        report.at_most("  time", time, 1, "s")


@pytest.mark.parametrize("size", [(3000, 3000), (3000, 4000), (10, 10**6)], ids=str)
def test_lazy_tours_stay_quick(report, size):
    ours, usual = kt.solve(size, fewest="turns"), kt.solve(size)
    everything, places = slice(None), range(0, len(ours), len(ours) // 2000)
    for name, use in {
        "grid": lambda tour: tour.window(everything, everything),
        "t[i]": lambda tour: [tour[place] for place in places],
    }.items():
        times = best(lambda use=use: use(ours), lambda use=use: use(usual), rounds=15)
        work = f"{name} of {size[0]}x{size[1]} with the fewest turns, by that of auto's tour"
        report.at_most(work, times[0] / times[1], 1.6 if size[0] > 10 else 3, "x")


@pytest.mark.parametrize(
    ("name", "board", "options"),
    [
        ("100x100, 20 holes", lambda: kt.Board(100, holes=scattered_holes(100, 20, 0)), {}),
        ("1000x1000, 2 holes", lambda: kt.Board(1000, holes=[(300, 300), (310, 321)]), {}),
        ("1000x1000, given ends", lambda: 1000, {"start": (500, 500), "end": (100, 901)}),
        ("100x100, giraffe", lambda: kt.Board(100, leaper="giraffe"), {}),
        ("100x100 cylinder", lambda: kt.Board(100, wrap="cylinder"), {}),
    ],
)
def test_local_search(report, name, board, options):
    for measure in MEASURES:
        tour, time = timed(board(), fewest=measure, **options)
        share = getattr(tour, measure) / getattr(kt.solve(board(), **options), measure)
        report.at_most(f"fewest {measure}, {name}: of auto's", 100 * share, 25, "%")
        report.at_most("  time", time, 10, "s")


@pytest.mark.parametrize("side", PATHS)
@pytest.mark.parametrize("closed", [False, True])
def test_uncrossed(report, side, closed):
    tour, time = timed(side, uncrossed=True, closed=closed)
    record, kind = (LOOPS[side], "loop") if closed else (PATHS[side], "path")
    assert tour.optimal or side > 8
    report.at_least(f"uncrossed {kind}, {side}x{side}", len(tour) - (not closed), record, "moves")
    report.at_most("  time", time, 10, "s")


@pytest.mark.parametrize(
    ("side", "holes"), [(30, 0), (100, 0), (1000, 0), (1001, 0), (1000, 2), (3000, 0), (300, 900)]
)
def test_large_uncrossed(report, side, holes):
    tour, time = timed(kt.Board(side, holes=scattered_holes(side, holes, 0)), uncrossed=True)
    work = f"uncrossed path, {side}x{side}, {holes} holes"
    report.at_least(work, 100 * len(tour) / side**2, 70, "%")
    report.at_most("  time", time, 10 + side**2 / 10**6, "s")
