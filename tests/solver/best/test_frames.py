"""`fewest` on large rectangles, whose tours are lazy."""

import pickle
import random

import geometry
import numpy as np
import oracle
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st

import knighttour as kt
from knighttour._core.measure.audit import is_tour
from knighttour._core.measure.strokes import is_striped_tour
from knighttour._core.striped import Striped

both = pytest.mark.parametrize("measure", ["crossings", "turns"])
HASTY = 20_000  # nodes, which leave the corners rough


@pytest.mark.parametrize("side", effort([48, 10**9], [*range(48, 100, 2), 10**9 - 2, 10**9]))
def test_the_records_are_met(side):
    crossings, turns = (kt.solve(side, closed=True, fewest=name) for name in ("crossings", "turns"))
    for tour in crossings, turns:
        oracle.check_sampled(tour, side, side, start=(0, 0), closed=True)
    assert crossings.bound == 4 * side - 2 < crossings.crossings <= 22 * side // 3 + 16
    assert turns.bound == 8 * side - 64 < turns.turns <= 8 * side - 14


def any_request(chance, longest):
    rows, cols = chance.randint(4, longest), chance.randint(60, longest)
    rows, cols = chance.sample([chance.choice([rows, rows % 30 + 4]), cols], 2)
    options = {"closed": rows * cols % 2 == 0 and 4 not in (rows, cols) and chance.random() < 0.5}
    if rows * cols % 2 == 0 and 4 not in (rows, cols):
        square = chance.randrange(rows), chance.randrange(cols)
    else:
        square = chance.choice([0, rows - 1]), chance.choice([0, cols - 1])
    return (rows, cols), options | chance.choice([{}, {"start": square}, {"end": square}])


@both
@given(chance=st.randoms(use_true_random=True))
@settings(max_examples=effort(30, 1500))
def test_a_lazy_tour_is_what_it_says(measure, chance):
    size, options = any_request(chance, 330)
    tour = kt.solve(size, **options, fewest=measure, max_nodes=HASTY, seed=chance.randrange(99))
    oracle.check(tour, *size, **options)
    steps = np.empty(size, np.int64)
    steps[tuple(tour.path.T)] = np.arange(1, len(tour) + 1)
    assert (tour.grid == steps).all()
    rows, cols = (
        slice(chance.randrange(n), chance.randrange(n), chance.choice([1, 1, -3, 40])) for n in size
    )
    assert (tour.window(rows, cols) == steps[rows, cols]).all()
    first = chance.randrange(len(tour))
    assert tour.index(tour[first]) == first and (tour[first:][:9] == tour.path[first:][:9]).all()
    listed = kt.verify(tour.path)
    assert (listed.crossings, listed.turns) == (tour.crossings, tour.turns) and listed == tour


@both
@given(chance=st.randoms(use_true_random=True))
@settings(max_examples=effort(12, 300))
def test_any_vast_rectangle_is_as_good_for_its_perimeter(measure, chance):
    size, options = any_request(chance, 10**9)
    tour = oracle.check_sampled(
        kt.solve(size, **options, fewest=measure, max_nodes=HASTY), *size, **options
    )
    a_line = 4 if measure == "turns" else 5 if 4 in size else 4.5
    assert tour.bound <= getattr(tour, measure) <= a_line * sum(size) + 300


def test_the_measures_are_those_of_their_definitions():
    tour = kt.solve((150, 131), fewest="crossings", max_nodes=HASTY)
    path = list(oracle.check(tour, 150, 131))
    assert (tour.crossings, tour.turns) == (geometry.crossings(path), geometry.turns(path))


@pytest.mark.parametrize(
    "options",
    [
        {"start": (10**6 - 1, 0), "end": (10**6 - 5, 1)},
        {"start": (3, 10**6 - 2), "end": (4, 10**6 - 4), "closed": True},
    ],
)
def test_both_ends_may_lie_in_corners(options):
    tour = kt.solve(10**6, **options, fewest="turns", max_nodes=HASTY)
    assert oracle.check_sampled(tour, 10**6, 10**6, **options).turns < 8 * 10**6 + 300


def test_windows_wider_than_a_tile_and_dask():
    tour = kt.solve((1700, 600), start=(800, 300), fewest="turns", max_nodes=HASTY)
    wide = kt.solve((600, 1700), start=(300, 800), fewest="turns", max_nodes=HASTY)
    for one in tour, wide:
        assert (one.grid[tuple(one.path.T)] == np.arange(1, len(one) + 1)).all()
    assert (wide.to_dask(chunks=500).compute() == wide.grid).all()


def test_vast_tours_are_pickled_and_compared_at_once():
    tour, other = (kt.solve(10**9, fewest="turns", max_nodes=HASTY, seed=seed) for seed in (1, 2))
    copy = pickle.loads(pickle.dumps(tour))
    assert copy == tour != other and tour != kt.solve(10**9)
    assert (copy.turns, copy.bound, copy.optimal) == (tour.turns, tour.bound, False)


def test_the_final_check_finds_each_fault():
    chance = random.Random(0)
    tour = kt.solve((190, 150), fewest="turns", max_nodes=HASTY)
    rows, cols, direction, runs, _ = tour._route.stripes()
    assert is_striped_tour(rows, cols, direction, runs)
    assert is_tour(Striped(rows, cols, direction, runs, {}), rows, cols, None, (1, 2))
    for _ in range(200):
        wrong, run = list(runs), chance.randrange(len(runs))
        copies, strokes = runs[run]
        place, by = chance.randrange(len(strokes)), chance.choice([-2, -1, 1, 2])
        stroke = list(strokes[place])
        stroke[chance.randrange(8 if copies > 1 else 4)] += by
        changed = copies, [*strokes[:place], tuple(stroke), *strokes[place + 1 :]]
        wrong[run] = (copies + by, strokes) if chance.random() < 0.1 else changed
        assert not is_striped_tour(rows, cols, direction, wrong)


def test_the_final_check_finds_a_square_that_is_met_twice():
    def runs_of(path):
        return [(1, [(*square, *square, 0, 0, 0, 0) for square in path])]

    path = list(kt.solve(6))
    assert is_striped_tour(6, 6, (1, 2), runs_of(path))
    assert not is_striped_tour(6, 6, (1, 2), runs_of([*path[:-1], path[-3]]))
