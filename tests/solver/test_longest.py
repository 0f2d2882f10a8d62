"""Paths and loops that skip squares, and their bounds."""

import pickle
import random

import numpy as np
import pytest
from effort import effort
from geometry import crossings, turns
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import check, check_path, known, most_squares, squares_of
from shapes import floor_plan, silhouette

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.goal import Goal
from knighttour._core.longest.paths import LongPaths
from knighttour._core.longest.sweep import LongestSweep
from knighttour._core.watch import Watch

LEAPERS = st.sampled_from([(1, 2), (1, 2), (1, 2), (0, 1), (1, 1), (1, 3), (2, 3), (0, 2)])


def request_on(chance, rows, cols, count, leaper=(1, 2)):
    squares = chance.sample(squares_of(rows, cols), rows * cols)
    board = kt.Board(rows, cols, holes=squares[count:], leaper=leaper)
    start = squares[0]
    end = chance.choice(chance.choice([squares[:count], board.moves(start) or [start]]))
    asked = chance.choice([{}, {"start": start}, {"end": end}, {"start": start, "end": end}])
    asked["closed"] = chance.random() < 0.3
    return board, asked, {"rows": rows, "cols": cols, "holes": squares[count:], "leaper": leaper}


def small_request(seed, leaper):
    chance = random.Random(seed)
    rows, cols = chance.randint(1, 5), chance.randint(3, 6)
    count = min(rows * cols, chance.choice([2, 8, 14, 17, 17]))
    return request_on(chance, rows, cols, count, leaper)


@settings(max_examples=effort(250, 5000))
@given(st.integers(0, 10**9), LEAPERS)
def test_a_small_board_gets_the_longest(seed, leaper):
    board, asked, shape = small_request(seed, leaper)
    if most := most_squares(**shape, **asked):
        tour = check_path(kt.solve(board, longest=True, **asked), **shape, **asked)
        assert (len(tour), tour.bound, tour.optimal) == (most, most, True)
    else:
        with pytest.raises(kt.NoTourError):
            kt.solve(board, longest=True, **asked)


@settings(max_examples=effort(150, 3000))
@given(st.integers(0, 10**9), LEAPERS, st.booleans())
def test_the_sweep_alone_finds_it(seed, leaper, closed):
    board, asked, shape = small_request(seed, leaper)
    start = asked.get("start")
    most = most_squares(**shape, start=start, closed=closed)
    if most > 2:
        sweep = LongestSweep(Goal(shape_of(board).graph(), start, None, closed), Watch())
        assert sweep.run(most - 1, 10**6, Watch()).length == most
        assert sweep.run(most, 10**6, Watch()) is None and sweep.is_exact


@settings(max_examples=effort(60, 1500))
@given(st.integers(0, 10**9), st.booleans())
def test_the_sweep_finds_nothing_past_the_bound_of_the_blocks(seed, closed):
    chance = random.Random(seed)
    board, asked, _ = request_on(chance, 5, 12, chance.randint(30, 48))
    goal = Goal(shape_of(board).graph(), asked.get("start"), None, closed)
    paths = LongPaths(goal, Watch(), seed)
    if paths.best:
        paths.tighten()
        paths.attempt()
        sweep = LongestSweep(goal, Watch())
        assert sweep.run(paths.bound, 10**6, Watch()) is None and sweep.is_exact
        assert paths.best.length <= paths.bound


@pytest.mark.parametrize("row", known("longest"))
def test_known_lengths(row):
    rows, cols, from_corner, anywhere, *holes = map(int, row)
    holes = [divmod(hole, cols) for hole in holes]
    for start, length in ((0, 0), from_corner), (None, anywhere):
        tour = kt.solve(kt.Board(rows, cols, holes=holes), start=start, longest=True)
        assert len(check_path(tour, rows, cols, holes, start)) == length and tour.optimal


@pytest.mark.parametrize("seed", range(effort(9, 60)))
def test_up_to_five_rows_it_is_optimal(seed):
    rows = 3 + seed % 3
    board, asked, shape = request_on(random.Random(seed), rows, 60, 45 * rows + 10)
    asked = {"start": asked.get("start")}
    assert check_path(kt.solve(board, longest=True, **asked), **shape, **asked).optimal


@pytest.mark.parametrize(
    ("rows", "cols", "asked", "length"),
    [
        (4, 500, {"closed": True}, 1998),
        (4, 500, {"start": (1, 7)}, 1999),
        (2, 999, {}, 500),
        (101, 101, {"closed": True}, 10200),
        (101, 101, {"start": (0, 1)}, 10200),
        (101, 101, {"start": (0, 1), "end": (9, 4)}, 10199),
    ],
)
def test_a_rectangle_without_that_tour(rows, cols, asked, length):
    tour = check_path(kt.solve(rows, cols, longest=True, **asked), rows, cols, **asked)
    assert len(tour) == length and tour.optimal


@pytest.mark.parametrize("draw", [floor_plan, silhouette])
def test_large_shapes_come_near_their_bound(draw):
    shares = []
    for seed in range(effort(5, 30)):
        floor = draw(160, seed)
        tour = kt.solve(kt.Board(160, holes=~floor), longest=True)
        check_path(tour, 160, 160, [*map(tuple, np.argwhere(~floor).tolist())])
        shares.append(len(tour) / tour.bound)
    assert max(shares) <= 1 and np.mean(np.array(shares) > 0.995) >= 0.9


@settings(max_examples=effort(20, 400))
@given(st.integers(0, 10**9), LEAPERS)
def test_any_request_on_a_larger_board(seed, leaper):
    chance = random.Random(seed)
    board, asked, shape = request_on(chance, 30, 40, chance.choice([700, 1000, 1190]), leaper)
    try:
        tour = check_path(kt.solve(board, longest=True, **asked), **shape, **asked)
    except kt.NoTourError:
        assert asked["closed"] or {"start", "end"} <= asked.keys()
    else:
        assert tour.optimal == (len(tour) == tour.bound) and len(tour) <= tour.bound
        assert tour == kt.solve(board, longest=True, **asked)


def test_a_whole_tour_is_optimal_and_may_be_lazy():
    tour = check(kt.solve(kt.Board(8, holes=["a1", "b1"]), longest=True), 8, 8, [(7, 0), (7, 1)])
    assert (tour.bound, tour.optimal, tour.skipped.shape) == (62, True, (0, 2))
    assert kt.solve(10**6, longest=True).bound == 10**12
    plain = kt.solve(8)
    assert plain.bound is plain.optimal is None and not len(plain.skipped)


@pytest.mark.parametrize("limit", [{"timeout": 0.2}, {"max_nodes": 10}])
def test_at_a_limit_it_gives_its_best(limit):
    board, _, shape = request_on(random.Random(1), 200, 200, 24000)
    tour = check_path(kt.solve(board, longest=True, **limit), **shape)
    assert len(tour) < tour.bound and tour.optimal is False


def test_a_path_that_skips_is_a_tour_like_any_other():
    tour = check_path(kt.solve(5, closed=True, longest=True), 5, 5, closed=True)
    (skipped,) = map(tuple, tour.skipped.tolist())
    assert tour.closed and tour.grid[skipped] == 0 and skipped not in tour and tour[3] in tour
    assert str(tour).split().count(".") == 1 and "1 skipped" in repr(tour)
    assert (tour.crossings, tour.turns) == (crossings(list(tour)), turns(list(tour)))
    with pytest.raises(kt.InputError, match="the path skips"):
        tour.index(skipped)
    copy = pickle.loads(pickle.dumps(tour))
    assert (copy, copy.bound, copy.closed) == (tour, 24, True)
    assert kt.solve_many([4, 5], longest=True) == [kt.solve(n, longest=True) for n in (4, 5)]


@pytest.mark.parametrize(
    ("board", "asked", "words"),
    [
        (8, {"method": "dfs"}, "for the method auto"),
        (8, {"symmetry": "half-turn"}, "no symmetry"),
        (kt.Board(8, clues={5: "d4"}), {}, "no clues"),
        (8, {"longest": "yes"}, "True or False"),
        (10**5 + 1, {"closed": True}, "past the limit"),
    ],
)
def test_refusals(board, asked, words):
    with pytest.raises(kt.InputError, match=words):
        kt.solve(board, **{"longest": True, **asked})


def test_a_start_beside_a_cut_square_does_not_pass_its_block_by():
    """The start is a move from the one way into a dead end, where the longest path ends."""
    holes = [(2, 1), (9, 9), (9, 11), (15, 15), (20, 20)]
    for start in (2, 4), (3, 1), (3, 3):
        path = kt.solve(kt.Board(30, 31, holes=holes), start=start, longest=True)
        assert len(check_path(path, 30, 31, holes, start)) == path.bound


@pytest.mark.parametrize("seed", range(effort(4, 60)))
def test_a_piece_with_few_trades_still_gets_a_long_path(seed):
    chance = random.Random(seed)
    holes = chance.sample([(row, col) for row in range(24) for col in range(30)], 180)
    closed = bool(seed % 2)
    path = kt.solve(kt.Board(24, 30, holes=holes, leaper=(0, 1)), closed=closed, longest=True)
    assert len(check_path(path, 24, 30, holes, closed=closed, leaper=(0, 1))) > 0.75 * path.bound
