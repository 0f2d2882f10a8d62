"""Large drawings, and tours that are turned."""

import pytest
from measure import best

import knighttour as kt


@pytest.mark.parametrize("format", ["svg", "pdf", "tikz"])
def test_the_line_only(report, format):
    tour = kt.solve(1000)
    (time,) = best(lambda: tour.render(format, line_only=True), rounds=2)
    report.note(f"the line only of 1000x1000, as {format}", time, "s")


@pytest.mark.parametrize("holes", [[], [(5, 5)]])
def test_a_turned_tour(report, holes):
    tour, whole = kt.solve(kt.Board(3001, holes=holes)), (slice(None), slice(None))
    other = tour.transformed("quarter-turn").reversed()
    plain, turned = best(lambda: tour.window(*whole), lambda: other.window(*whole), rounds=5)
    report.note(f"the grid of 3001x3001 without {holes}, turned and reversed", turned / plain, "x")
