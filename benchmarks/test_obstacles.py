"""Large boards with holes, and the longest paths of shapes that have no tour."""

import random
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
import pytest
from measure import best, in_child, seconds
from shapes import floor_plan, scattered_holes, silhouette

import knighttour as kt

pytestmark = pytest.mark.usefixtures("one_core")

LARGEST = """
import sys, time, knighttour as kt
sys.path.append({folder!r})
from shapes import *
holes = {holes}
began = time.perf_counter()
kt.solve(kt.Board(10_000, holes=holes), closed=True).grid
print(time.perf_counter() - began)
"""


def requests(size, count):
    """A free tour, a loop, and one between given ends."""
    for seed in range(3):
        start, end, *holes = sorted(
            scattered_holes(size, count + 2, seed), key=lambda square: hash(square[::-1])
        )
        end, *holes = sorted([end, *holes], key=lambda square: (sum(square) + sum(start) + 1) % 2)
        asked = [{}, {"closed": True}, {"start": start, "end": end}][seed]
        yield holes, asked


def slowest(size, count, leaper="knight", rounds=3, then=lambda tour: tour.grid):
    def work(holes, asked):  # on a new board, as an old one remembers its survey
        return then(kt.solve(kt.Board(size, holes=holes, leaper=leaper), **asked))

    works = [partial(work, *request) for request in requests(size, count)]
    return max(best(*works, rounds=rounds))


@pytest.mark.parametrize("count", [2, 30, 100])
def test_few_holes(report, count):
    report.at_most(f"3000x3000, {count} holes, with grid", slowest(3000, count), 0.3, "s")
    report.note("  for a giraffe", slowest(3000, count, "giraffe", rounds=1), "s")


def test_time_grows_with_the_area(report):
    small, large = slowest(1000, 1000), slowest(3162, 10_000)
    report.at_most("0.1% holes, ten times the area of 1000x1000", large / small, 12, "x")


@pytest.mark.parametrize(
    "holes", ["scattered_holes(10_000, 10_000, 1)", "~balanced_plan(10_000, 1, 200)"]
)
def test_the_largest(report, holes):
    (time,), peak = in_child(LARGEST.format(folder=str(Path(__file__).parent), holes=holes))
    report.at_most(f"{holes}, with grid", float(time), 10, "s")
    report.at_most("  memory a square, whole process", peak / 100, 16, "B")


@pytest.mark.parametrize("count", [10, 100, 200])
def test_lazy(report, count):
    time = slowest(10**6, count, rounds=2, then=lambda tour: tour.index(tour[10**11]))
    if count == 100:
        report.at_most("1000000x1000000, 100 holes", time, 1, "s")
    else:
        report.note(f"1000000x1000000, {count} holes", time, "s")


def best_of_warnsdorff(board, passes=1000):
    """Ten passes with random ties from each of some random squares."""
    squares = np.argwhere(board.accessibility).tolist()
    starts = random.Random(0).sample(squares, passes // 10)
    runs = kt.compare(board, "warnsdorff", starts=starts, trials=10, each=True, timeout=None)
    return max(run.nodes for run in runs)


@pytest.mark.parametrize(
    ("draw", "size"),
    [(floor_plan, 105), (floor_plan, 330), (floor_plan, 1030)]
    + [(silhouette, size) for size in (170, 500, 1500)],
)
def test_longest(report, draw, size):
    boards, gaps, times = [kt.Board.from_mask(draw(size, seed)) for seed in range(20)], [], []
    for board in boards:
        began = perf_counter()
        path = kt.solve(board, longest=True)
        ours = perf_counter() - began
        gaps.append(100 - 100 * len(path) / path.bound)
        times.append(ours / (len(path) + len(path.skipped)) * 1e6)
    name = f"longest, {draw.__name__} of {size}x{size}"
    report.at_most(f"{name}: 9 in 10 lack at most", sorted(gaps)[17], 0.5, "%")
    report.at_most("  a square, 9 in 10", sorted(times)[17], 2, "us")
    found = []
    time = seconds(lambda: found.append(best_of_warnsdorff(boards[-1])))
    report.note(
        "  the best of 1,000 Warnsdorff passes lacks", 100 - 100 * found[0] / path.bound, "%"
    )
    report.against("their time", ours, time)


def exact_times(rows, cols, share, count):
    for seed in range(count):
        board = kt.Board.from_mask(np.random.default_rng(seed).random((rows, cols)) >= share)
        path = kt.solve(board, longest=True)
        assert path.optimal
        yield path.stats.seconds


def test_exact(report):
    shapes = [(5, 8, 0), (5, 8, 0.1), (6, 6, 0.1), (6, 7, 0.2), (4, 10, 0.05)]
    times = [time for shape in shapes for time in exact_times(*shape, 100)]
    report.at_most("longest, up to about 40 squares: the slowest of 500", max(times), 1, "s")
    for rows, cols in (3, 1000), (3, 10_000), (5, 100):
        times = [time / (rows * cols) * 1e6 for time in exact_times(rows, cols, 0.03, 9)]
        report.note(f"longest, {rows}x{cols} with 3% holes, a square: median", median(times), "us")
        report.note("  the slowest of 9", max(times), "us")
