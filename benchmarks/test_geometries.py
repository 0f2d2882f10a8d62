"""Wrapped boards, boxes and pieces with several leaps."""

import numpy as np
import peers
import pytest
from measure import best, in_child

import knighttour as kt

pytestmark = pytest.mark.usefixtures("one_core")

# Each of a million squares.
TARGETS = {
    "torus": (1000, {"wrap": "torus"}),
    "Mobius strip": (1000, {"wrap": "mobius"}),
    "king": (1000, {"leaper": "king"}),
    "box": (100, {"layers": 100}),
}
NEIGHBOURS = {
    "Klein bottle": (1000, {"wrap": "klein"}),
    "gnu": (1000, {"leaper": "gnu"}),
    "fiveleaper on a torus": (1000, {"leaper": "fiveleaper", "wrap": "torus"}),
    "giraffe on a cylinder": (1000, {"leaper": "giraffe", "wrap": "cylinder"}),
    "king in a box": (100, {"leaper": "king", "layers": 100}),
}


def time_of(size, geometry, holes=(), closed=True):
    def work():
        return kt.solve(kt.Board(size, holes=holes, **geometry), closed=closed).grid

    return best(work, rounds=3)[0]


def dominoes(sides, share):
    """Holes that leave the colours even, away from the rim."""
    *others, cols = sides
    inner = np.random.default_rng(1).random([side - 8 for side in (*others, cols // 2)]) < share
    return np.pad(inner, 4).repeat(2, axis=-1)


@pytest.mark.parametrize("name", TARGETS)
def test_a_million_squares(report, name):
    size, geometry = TARGETS[name]
    sides = (size,) * (2 + ("layers" in geometry))
    report.at_most(f"closed {name} of 10^6 squares, with grid", time_of(size, geometry), 1, "s")
    report.note("  one size up, open", time_of(size + 1, geometry, closed=False), "s")
    report.note("  with 1% holes", time_of(size, geometry, dominoes(sides, 0.01)), "s")
    larger = size * (2 if "layers" in geometry else 3)
    report.note(f"  with {larger} rows and columns", time_of(larger, geometry), "s")
    _, peak = in_child(f"import knighttour as k; k.solve(k.Board({larger}, **{geometry}))")
    report.note("    memory a square", peak * 1e6 / larger**2 / geometry.get("layers", 1), "B")


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_neighbours(report, name):
    report.note(f"closed {name} of 10^6 squares", time_of(*NEIGHBOURS[name]), "s")


def test_counting(report):
    def counting(rows, cols, wrap):
        return lambda: counts.add(kt.count(kt.Board(rows, cols, wrap=wrap), closed=True))

    counts = set()
    (ours,) = best(counting(5, 5, "cylinder"), rounds=9)
    assert counts == {1_533_956}
    report.note("count closed 5x5 cylinder", ours, "s")
    report.against("SSHAM's bare visit", ours, peers.outside("SSHAM cylinder"), 10)
    for board in (5, 6, "cylinder"), (5, 5, "mobius"), (5, 5, "torus"):
        report.note("  {}x{} {}".format(*board), best(counting(*board), rounds=2)[0], "s")
