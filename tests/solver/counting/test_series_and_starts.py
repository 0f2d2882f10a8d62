"""`count_series` and `count_starts`, against known answers and brute force."""

import random
from collections import Counter

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import every_tour, known
from surfaces import any_surface

import knighttour as kt


@pytest.mark.parametrize(
    ("rows", "kind", "longest"),
    [
        (1, "all", 9),
        (3, "all", 60),
        (3, "closed", 60),
        (4, "all", 20),
        (5, "all", 8),
        (5, "closed", 30),
    ],
)
def test_a_series_has_the_known_counts(rows, kind, longest):
    wanted = {
        int(length): int(count)
        for its_rows, length, its_kind, count, *_ in known("counts")
        if (its_rows, its_kind) == (str(rows), kind) and int(length) <= longest
    }
    assert any(wanted.values())
    assert kt.count_series(rows, wanted, closed=kind == "closed") == wanted


@settings(max_examples=effort(25, 200))
@given(st.integers(1, 4), st.lists(st.integers(1, 11), max_size=5), st.booleans())
def test_a_series_is_its_counts_in_the_order_given(rows, lengths, closed):
    series = kt.count_series(rows, iter(lengths), closed=closed)
    assert list(series) == list(dict.fromkeys(lengths))
    assert series == {length: kt.count(rows, length, closed=closed) for length in lengths}


@pytest.mark.parametrize(
    ("rows", "lengths", "cause"),
    [
        (5, 40, "a list or a range"),
        (5, "6..40", "a list or a range"),
        (5, [6, 0], "a length"),
        (0, [6], "rows"),
        (3, range(1, 10**12), "limit"),
        (12, range(12, 20), "limit|budget"),
    ],
)
def test_a_bad_series_is_refused(rows, lengths, cause):
    with pytest.raises(kt.InputError, match=cause):
        kt.count_series(rows, lengths)


@pytest.mark.parametrize("size", [(1, 1), (3, 3), (5, 5), (6, 6), (5, 7), (7, 4), (3, 150)])
def test_starts_on_rectangles(size):
    starts = kt.count_starts(*size)
    assert np.shape(starts) == size and sum(map(sum, starts)) == kt.count(*size)
    assert starts == starts[::-1] == [row[::-1] for row in starts]
    for row, col in random.Random(0).choices(list(np.ndindex(size)), k=3):
        assert starts[row][col] == kt.count(*size, start=(row, col))


def test_starts_on_any_surface():
    with_tours = 0
    for seed in range(effort(80, 600)):
        surface = any_surface(random.Random(seed), 8)
        wanted = np.zeros(surface.sides, int)
        for path in surface.paths():
            wanted[path[0]] += len(path) == len(surface.squares)
        assert kt.count_starts(kt.Board(**surface.arguments)) == wanted.tolist(), surface
        with_tours += wanted.any()
    assert with_tours > 20


@pytest.mark.parametrize("clues", [{}, {1: (0, 0)}, {4: (2, 1)}])
@pytest.mark.parametrize("holes", [[], [(0, 1)], [(0, 4), (3, 0)]])
def test_starts_with_holes_and_clues(holes, clues):
    wanted = Counter(path[0] for path in every_tour(4, 5, holes, clues))
    starts = kt.count_starts(kt.Board(4, 5, holes=holes, clues=clues))
    assert starts == [[wanted[row, col] for col in range(5)] for row in range(4)]


def test_starts_keep_to_their_limits():
    with pytest.raises(kt.InputError, match="budget"):
        kt.count_starts(8, max_memory=10**9)
    with pytest.raises(kt.SearchLimitError, match="memory budget"):
        kt.count_starts(6, max_memory=10**6)
