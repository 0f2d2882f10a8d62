"""Block tours: filling arrays, lazy access and writing files."""

import random
import sys

import numpy as np
import peers
import pytest
from measure import COMMAND, best, in_child, process, seconds

import knighttour as kt
from knighttour._io.write import write
from knighttour._tour import walk_of


@pytest.mark.parametrize(("n", "rounds"), [(1000, 200), (10_000, 5)])
def test_arrays(report, monkeypatch, n, rounds):
    # The most costly model: an odd side, and both ends inside, in different rows and columns.
    ends = {"start": (n // 2, n // 2 - 100), "end": (n // 10, n - 100)}
    count, grid, anywhere = best(
        lambda: np.arange(n * n, dtype=np.int32),
        lambda: kt.solve(n).grid,
        lambda: kt.solve(n + 1, **ends).grid,
        rounds=rounds,
    )
    pairs, path = best(
        lambda: np.arange(2 * n * n, dtype=np.int32), lambda: kt.solve(n).path, rounds=rounds
    )
    report.at_most(f"solve({n}).grid / arange", grid / count, 1.5, "x")
    report.at_most("  odd side, given start and end", anywhere / count, 2, "x")
    report.at_most(f"solve({n}).path / arange", path / pairs, 2, "x")
    report.note(f"solve({n}).grid, a square, on all cores", grid / n**2 * 1e9, "ns")
    monkeypatch.setenv("KNIGHTTOUR_THREADS", "1")
    (grid,) = best(lambda: kt.solve(n).grid, rounds=rounds)
    report.note("  on one", grid / n**2 * 1e9, "ns")
    report.against(
        "Warnsdorff in C", grid, seconds(lambda: peers.textbook("passes", (n,), 1, 1, 0))
    )
    report.against("the fastest construction", grid, peers.outside(f"construction {n}"), 20)


def test_lazy(report):
    options = {"start": (123_456, 654_321), "end": (999_000, 5000)}
    (time,) = best(lambda: kt.solve(10**6, **options), rounds=10)
    report.at_most("solve(10**6), given start and end", time * 1000, 50, "ms")
    _, peak = in_child(f"import knighttour; knighttour.solve(10**6, **{options})")
    report.at_most("  memory, whole process", peak, 100, "MB")
    tour = kt.solve(10**6, **options)
    positions = random.Random(1).sample(range(len(tour)), 1000)
    squares = [tour[position] for position in positions]
    at, index = best(
        lambda: [tour[p] for p in positions], lambda: [tour.index(s) for s in squares], rounds=20
    )
    report.at_most("  t[i]", at * 1000, 5, "us")
    report.at_most("  t.index(square)", index * 1000, 5, "us")


def test_slowest_small_case(report):
    chance, slowest = random.Random(2), 0.0
    for _ in range(10_000):
        rows, cols = chance.randint(1, chance.choice([6, 100])), chance.randint(1, 100)
        start, end = [(chance.randrange(rows), chance.randrange(cols)) for _ in range(2)]

        def case(rows=rows, cols=cols, start=start, end=end):
            try:
                return kt.solve(rows, cols, start=start, end=end)
            except kt.NoTourError as error:
                return error

        slowest = max(slowest, *best(case, rounds=2))
    report.at_most("slowest of 10,000 cases up to 100x100", slowest * 1000, 10, "ms")


def test_npy(report, tmp_path):
    file = tmp_path / "tour.npy"
    zeros = f"f = open({str(file)!r}, 'wb')\nfor _ in range(400): f.write(bytes(10**6))"
    clear = file.unlink
    _, peak = in_child(f"from knighttour._cli import main; main(['10000', '-qo', {str(file)!r}])")
    _, ours, _, plain = best(
        clear,
        process(COMMAND, "10000", "-o", str(file)),
        clear,
        process(sys.executable, "-c", zeros),
        rounds=5,
    )
    clear()
    report.at_most("knighttour 10000 -o tour.npy / writing zeros", ours / plain, 1.5, "x")
    report.at_most("  memory", peak, 150, "MB")


@pytest.mark.parametrize("format", ["grid", "moves", "csv", "json"])
def test_text(report, format):
    tour = kt.solve(3000)

    def written():
        return sum(map(len, write(walk_of(tour), format)))

    report.at_least(
        f"{format} of 3000x3000", written() / best(written, rounds=3)[0] / 1e6, 500, "MB/s"
    )


def test_verify(report, tmp_path):
    file = tmp_path / "grid.txt"
    kt.solve(1000).save(file)
    ours, numpy = best(lambda: kt.load(file), lambda: np.loadtxt(file), rounds=7)
    report.at_most("load and verify a 1000x1000 text grid / loadtxt", ours / numpy, 1, "x")
