"""auto and blocks on full rectangles: a tour or a proved reason, always."""

import random

import pytest
from effort import effort, sample
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import check, known, squares_of
from sweep import expects_tour, outcome

import knighttour as kt

STARTS = {(int(rows), int(cols)): rest for rows, cols, *rest in known("starts")}


def exists(rows, cols, **options):
    """Whether there is a tour, which is checked; the transposed board must agree."""
    turned = {
        name: value[::-1] if type(value) is tuple else value for name, value in options.items()
    }
    answer = outcome(rows, cols, **options)
    assert answer == outcome(cols, rows, **turned)
    return answer


@pytest.mark.parametrize(("rows", "cols"), STARTS)
def test_known_starts(rows, cols):
    closed, *starts = STARTS[rows, cols]
    assert exists(rows, cols, closed=True) == (closed == "1")
    assert exists(rows, cols) == ("1" in "".join(starts))
    for row, col in squares_of(rows, cols):
        wanted = starts[row][col] == "1"
        assert exists(rows, cols, start=(row, col)) == exists(rows, cols, end=(row, col)) == wanted


@pytest.mark.parametrize("entry", known("pairs"), ids=lambda entry: "x".join(entry[:2]))
def test_known_pairs(entry):
    rows, cols = map(int, entry[:2])
    impossible = {frozenset(map(int, pair.split("-"))) for pair in entry[2:]}
    starts = [n for n, flag in enumerate("".join(STARTS[rows, cols][1:])) if flag == "1"]
    for first in sample(starts, 9):
        for last in (n for n in starts if n > first):
            start, end = divmod(first, cols), divmod(last, cols)
            colours_fit = rows * cols % 2 or (sum(start) + sum(end)) % 2
            wanted = bool(colours_fit) and {first, last} not in impossible
            assert exists(rows, cols, start=start, end=end) == wanted, (start, end)


@pytest.mark.parametrize("rows", range(1, 31))
def test_every_size_up_to_30(rows):
    chance = random.Random(rows)
    for cols in range(1, 31):
        start, *others = [(chance.randrange(rows), chance.randrange(cols)) for _ in range(5)]
        cases = [{}, {"closed": True}, {"start": start}, {"start": start, "closed": True}]
        for options in cases + [{"start": start, "end": end} for end in others]:
            wanted = expects_tour(rows, cols, **options)
            for method in "auto", "blocks":
                assert wanted in (None, outcome(rows, cols, method=method, **options)), options


@st.composite
def requests(draw, longest=150):
    rows, cols = draw(st.integers(3, 6) | st.integers(3, longest)), draw(st.integers(14, longest))
    rows, cols = draw(st.permutations([rows, cols]))

    def line(count):
        near_a_rim = st.integers(0, 2) | st.integers(count - 3, count - 1)
        return near_a_rim | st.integers(0, count - 1)

    square = st.none() | st.tuples(line(rows), line(cols))
    closed = draw(st.sampled_from([False, False, True]))
    return rows, cols, {"start": draw(square), "end": draw(square), "closed": closed}


@settings(max_examples=effort(300, 1500))
@given(requests(), st.none() | st.integers())
def test_any_request(request, seed):
    rows, cols, options = request
    assert outcome(rows, cols, seed=seed, **options) == expects_tour(rows, cols, **options)


@pytest.mark.parametrize("length", [47, 60, 61, 116])
def test_three_rows_with_an_end_near_the_rim(length):
    """These need more columns between the end and the first band than any others."""
    for start in squares_of(3, 5):
        for end in squares_of(3, length)[::5]:
            wanted = expects_tour(3, length, start=start, end=end)
            assert outcome(3, length, start=start, end=end) == wanted


def test_the_start_is_the_corner_unless_ruled_out():
    assert kt.solve(8).start == kt.solve(50, end=(49, 48)).start == (0, 0)
    for size in 8, 50:
        assert check(kt.solve(size, end=(1, 1)), size, size, end=(1, 1)).start != (0, 0)


@pytest.mark.parametrize("size", [(6, 6), (8, 8), (3, 60), (4, 60), (6, 20), (41, 50)])
def test_seeds_pick_different_tours(size):
    assert len({check(kt.solve(*size, seed=seed), *size) for seed in range(50)}) >= 48


def test_limits_never_stop_a_full_rectangle():
    for size in 8, 12, 500:
        check(kt.solve(size, closed=True, max_nodes=1, timeout=1e-9), size, size, closed=True)


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        ((1, 9), {}, "no move at all"),
        ((9, 2), {}, "2 squares wide"),
        ((3, 3), {}, "centre"),
        ((4, 4), {}, "six separate groups"),
        ((3, 5), {}, "complete search"),
        ((1, 1), {"closed": True}, "needs a move"),
        ((7, 7), {"closed": True}, "25 and 24"),
        ((7, 7), {"start": (0, 1)}, "must start on the colour with 25"),
        ((8, 8), {"start": "a1", "end": "h8"}, "different colours"),
        ((8, 8), {"start": "a1", "end": "a1"}, "both step 1 and step 64"),
        ((8, 8), {"start": "a1", "end": "a2", "closed": True}, "knight's move from its start"),
        ((4, 10**6), {"closed": True}, "outer rows"),
        ((10**6, 4), {"start": (5, 1)}, "outer columns"),
        ((5, 10**6), {"start": (2, 1), "end": (0, 100)}, "two corners"),
        ((3, 10**6 + 1), {"start": (0, 2), "end": (1, 3)}, "no choice of moves"),
    ],
)
@pytest.mark.parametrize("method", ["auto", "dfs"])
def test_reasons(size, options, words, method):
    with pytest.raises(kt.NoTourError) as error:
        kt.solve(*size, method=method, **options)
    assert words in error.value.reason
