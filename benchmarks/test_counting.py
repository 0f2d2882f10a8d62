"""Counting and listing, beside other programs."""

from itertools import islice

import peers
import pytest
from measure import COMMAND, best, in_child, quietly, seconds

import knighttour as kt

OURS = """
import time, knighttour
count = knighttour.count
began = time.process_time()
print(count({rows}, {cols}, closed=True), time.process_time() - began)
"""

# Edges in the order of a sweep along the board, which suits Graphillion best.
GRAPHILLION = """
import time
from graphillion import GraphSet
edges = [
    ((col, row), (col + right, row + down))
    for col in range({cols}) for row in range({rows})
    for right, down in [(1, -2), (1, 2), (2, -1), (2, 1)]
    if col + right < {cols} and 0 <= row + down < {rows}
]
began = time.process_time()
GraphSet.set_universe(edges, traversal="as-is")
print(GraphSet.cycles(is_hamilton=True).len(), time.process_time() - began)
"""


def test_open_tours(report):
    report.at_most("count 5x5", best(lambda: kt.count(5), rounds=10)[0] * 1000, 10, "ms")
    report.at_most("count 6x6", best(lambda: kt.count(6), rounds=2)[0], 2, "s")


@pytest.mark.parametrize(("rows", "cols"), [(6, 6), (6, 7), (6, 8), (5, 12)])
def test_closed_tours(report, one_core, rows, cols):
    runs = [in_child(OURS.format(rows=rows, cols=cols)) for _ in range(3)]
    (count, time), memory = min(runs, key=lambda run: float(run[0][1]))
    (their_count, their_time), their_memory = in_child(GRAPHILLION.format(rows=rows, cols=cols))
    assert count == their_count
    work = f"count closed {rows}x{cols}"
    report.at_least(f"{work} against Graphillion", float(their_time) / float(time), 10, "x")
    report.at_most("  share of its memory", memory / their_memory, 1, "x")
    if (rows, cols) == (6, 8):
        report.at_most("  CPU time", float(time), 2, "s")
        for name in "TdZdd", "DYNAHAM":
            report.against(name, float(time), peers.outside(name))


@pytest.mark.parametrize(("rows", "cols", "closed"), [(3, 100, 0), (4, 50, 0), (5, 30, 1)])
def test_linear_in_length(report, rows, cols, closed):
    works = [lambda n=n: kt.count(rows, n, closed=closed) for n in (cols, 10 * cols)]
    short, long = best(*works, rounds=2)
    work = f"count {'closed ' * closed}{rows}x{10 * cols} / {rows}x{cols}"
    report.at_most(work, long / short, 20, "x")


def test_seven_by_eight(report):
    (count, time), memory = in_child(OURS.format(rows=7, cols=8))
    assert int(count) == 34_524_432_316
    report.at_most("count closed 7x8, CPU time", float(time), 900, "s")
    report.at_most("  memory", memory, 16_000, "MB")


def test_listing(report):
    listed = []
    time = seconds(lambda: listed.append(sum(1 for _ in kt.tours(6))))
    assert listed == [6_637_920]
    report.at_least("tours(6)", listed[0] / time / 1e6, 1, "M/s")


def test_listing_loops(report, one_core):
    counts = []
    in_order, ours, textbook = best(
        lambda: counts.append(sum(1 for _ in kt.tours(6, 7, closed=True))),
        lambda: counts.append(sum(1 for _ in kt.tours(6, 7, closed=True, ordered=False))),
        lambda: counts.append(peers.textbook("loops", (6, 7))),
        rounds=3,
    )
    assert set(counts) == {1_067_638}
    report.note("tours(6, 7, closed=True)", in_order, "s")
    report.note("  with ordered=False", ours, "s")
    report.against("backtracking in C", ours, textbook)
    report.against("SSHAM's bare visit", ours, peers.outside("SSHAM"), 1)
    (printing,) = best(
        quietly(COMMAND, *["list", "6x7", "--closed", "--format", "moves"]), rounds=3
    )
    report.note("knighttour list 6x7 --closed --format moves", printing, "s")
    report.against("SSHAM's printing", printing, peers.outside("SSHAM printing"), 5)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (kt.Board(6, 8), {"closed": True}),
        (kt.Board(6, 7), {}),
        (kt.Board(7, holes=["d4"]), {"closed": True}),
        (kt.Board(4, 16), {}),
        (kt.Board(10, leaper="giraffe"), {"closed": True}),
        (kt.Board(8), {"closed": True, "symmetry": "half-turn"}),
        (kt.Board(14), {"closed": True, "symmetry": "quarter-turn"}),
        (kt.Board(18), {"closed": True, "symmetry": "quarter-turn"}),
    ],
    ids=repr,
)
def test_listing_the_neighbours(report, board, options):
    def first_tours(*size, **options):
        return lambda: sum(1 for _ in islice(kt.tours(*size, ordered=False, **options), 300_000))

    ours, usual = best(first_tours(board, **options), first_tours(6, 7, closed=True), rounds=3)
    asked = " ".join(map(str, options.values())).replace("True", "closed")
    report.at_most(f"unordered {board!r} {asked} / closed 6x7, a tour", ours / usual, 3, "x")
