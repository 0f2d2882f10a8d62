"""Crossings, turns, symmetries and magic sums, against their definitions."""

import random
from collections import Counter

import geometry
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import check, every_tour, random_puzzle

import knighttour as kt


def agrees(tour, leaper):
    path, grid = list(tour), tour.grid
    assert tour.crossings == geometry.crossings(path, leaper)
    assert tour.turns == geometry.turns(path, leaper)
    assert tour.symmetries == geometry.symmetries(path, tour.rows, tour.cols, leaper)
    assert tour.magic is (len(set(grid.sum(axis=0))) == len(set(grid.sum(axis=1))) == 1)
    return True


@given(
    st.integers(0, 10**9), st.sampled_from([(1, 2), (1, 4), (2, 3), (1, 3), (0, 1), (1, 1), (2, 4)])
)
def test_small_tours(seed, leaper):
    shape = random_puzzle(random.Random(seed), leaper)
    size, holes = (shape["rows"], shape["cols"]), shape["holes"]
    for path, _ in zip(every_tour(*size, holes, leaper=leaper), range(3), strict=False):
        assert agrees(kt.verify(path, kt.Board(size, holes=holes, leaper=leaper)), leaper)


@pytest.mark.parametrize(
    ("size", "leaper", "asked"),
    [
        ((33, 33), (1, 2), {"symmetry": "half-turn"}),
        ((34, 34), (1, 2), {"symmetry": "quarter-turn", "start": (5, 9)}),
        ((34, 33), (1, 2), {"symmetry": "mirror"}),
        ((3, 400), (1, 2), {}),
        ((14, 14), (3, 4), {}),
        ((1, 1), (1, 2), {}),
    ],
)
def test_longer_tours(size, leaper, asked):
    tour = check(kt.solve(kt.Board(size, leaper=leaper), **asked), *size, leaper=leaper)
    assert agrees(tour, leaper)


def test_the_extremes_of_closed_6x6():
    tours = [check(tour, 6, 6, closed=True) for tour in kt.tours(6, closed=True)]
    assert min(Counter(tour.crossings for tour in tours).items()) == (52, 14)
    assert min(Counter(tour.turns for tour in tours).items()) == (32, 18)
    assert Counter(name for t in tours for name in t.symmetries) == {
        "half-turn": 78,
        "quarter-turn": 10,
    }


def test_magic_needs_one_sum_for_rows_and_one_for_columns():
    # The left half of William Beverley's magic tour of 1848 is enough to find the rest.
    half = [[1, 30, 47, 52], [48, 51, 2, 29], [31, 46, 49, 4], [50, 3, 32, 45]]
    half += [[33, 62, 15, 20], [16, 19, 34, 61], [63, 14, 17, 36], [18, 35, 64, 13]]
    clues = {step: square for square, step in np.ndenumerate(half)}
    tours = [check(tour, 8, 8, clues=clues) for tour in kt.tours(kt.Board(8, clues=clues))]
    assert all(agrees(tour, (1, 2)) for tour in tours)
    assert {tour.magic for tour in tours} == {False, True}
    snake = kt.solve(kt.Board(2, 4, leaper=(0, 1)), end=(1, 0))
    for grid in snake.grid, snake.grid.T:  # its columns have one sum, but not its rows
        assert not kt.verify(grid, kt.Board(grid.shape, leaper=(0, 1))).magic


def test_a_tour_past_the_limit_is_refused():
    with pytest.raises(kt.InputError, match="limit"):
        _ = kt.solve(10**6).turns
