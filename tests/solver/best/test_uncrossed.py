"""The longest paths and loops that never cross themselves."""

import pickle
from itertools import pairwise

import geometry
import oracle
import pytest
from effort import effort, slow
from hypothesis import given, settings
from hypothesis import strategies as st
from surfaces import Surface

import knighttour as kt

# In moves, as (rows, columns, path, loop): OEIS A003192 and A157416, and Knuth's rectangles.
PUBLISHED = [
    *[(3, 3, 2, 0), (3, 4, 4, 0), (3, 5, 5, 4), (3, 6, 6, 6), (3, 7, 8, 6), (3, 8, 9, 6)],
    *[(4, 4, 5, 4), (4, 5, 7, 6), (4, 6, 9, 8), (4, 7, 11, 10), (4, 8, 13, 12), (5, 5, 10, 8)],
    *[(5, 6, 14, 12), (5, 7, 16, 14), (5, 8, 19, 18), (6, 6, 17, 12), (6, 7, 21, 18)],
    *[(8, 6, 25, 22), (7, 7, 24, 24), slow(7, 8, 30, 26), slow(8, 8, 35, 32)],
]
BRIEF = 200_000  # nodes


def check(tour, rows, cols, holes=(), closed=False, leaper=(1, 2), **ends):
    path = list(oracle.check_path(tour, rows, cols, holes, closed=closed, leaper=leaper, **ends))
    moves = list(pairwise(path + path[:1] * tour.closed))
    assert geometry.count_crossings(moves, max(leaper)) == 0 == tour.crossings
    assert len(tour) <= tour.bound and tour.closed >= closed
    return tour


@pytest.mark.parametrize(("rows", "cols", "path", "loop"), PUBLISHED)
def test_published_lengths_are_proved(rows, cols, path, loop):
    tour = check(kt.solve(rows, cols, uncrossed=True), rows, cols)
    assert len(tour) == path + 1 and tour.optimal and tour.stats.method == "uncrossed"
    if loop:
        tour = check(kt.solve(rows, cols, uncrossed=True, closed=True), rows, cols, closed=True)
        assert len(tour) == loop and tour.optimal
    else:
        with pytest.raises(kt.NoTourError, match="crosses itself"):
            kt.solve(rows, cols, uncrossed=True, closed=True)


@pytest.mark.parametrize(("side", "closed", "record"), [(11, False, 77), (14, True, 126)])
def test_a_little_work_comes_near_the_record(side, closed, record):
    tour = kt.solve(side, uncrossed=True, closed=closed, max_nodes=2 * 10**6)
    assert 0.95 * record <= len(check(tour, side, side, closed=closed)) <= record < tour.bound


def uncrossed_paths(near, path):
    yield path
    for square in near[path[-1]]:
        crosses = (geometry.cross((path[-1], square), move) for move in pairwise(path))
        if square not in path and not any(crosses):
            yield from uncrossed_paths(near, (*path, square))


@given(chance=st.randoms(use_true_random=True))
@settings(max_examples=effort(200, 4000))
def test_against_brute_force(chance):
    leaper = chance.choice([(1, 2), (1, 2), (1, 2), (1, 3), (1, 1)])
    rows, cols = chance.randint(2, 4 + (leaper != (1, 2))), chance.randint(3, 5)
    holes = chance.sample(oracle.squares_of(rows, cols), chance.randint(0, 4))
    surface, closed = Surface(rows, cols, [leaper], holes=holes), chance.random() < 0.4
    near = surface.near()
    paths = [path for square in near for path in uncrossed_paths(near, (square,))]
    walk = chance.choice(paths)
    prefix = walk[: chance.choice([0, 0, 0, 1, 2, 4])]
    start = walk[0] if chance.random() < 0.4 else None
    end = chance.choice([walk[-1], chance.choice(surface.squares), None, None, None])

    def fits(path):
        closing = path[-1], path[0]
        is_loop = len(path) >= min(3, max(2, len(near))) and path[0] in near[path[-1]]
        is_loop = is_loop and not any(geometry.cross(closing, move) for move in pairwise(path))
        has_ends = start in (None, path[0]) and end in (None, path[-1])
        return has_ends and path[: len(prefix)] == prefix and (is_loop or not closed)

    board = kt.Board(rows, cols, holes=holes, leaper=leaper)
    options = {"start": start, "end": end, "closed": closed}
    if most := max(map(len, filter(fits, paths)), default=0):
        tour = kt.solve(board, **options, prefix=prefix or None, uncrossed=True)
        check(tour, rows, cols, holes, leaper=leaper, **options)
        assert len(tour) == most == tour.bound and tuple(tour)[: len(prefix)] == prefix
    else:
        with pytest.raises(kt.NoTourError):
            kt.solve(board, **options, prefix=prefix or None, uncrossed=True)


@pytest.mark.parametrize(
    ("size", "holes", "leaper", "options", "share"),
    [
        ((40, 45), [], (1, 2), {"closed": True, "start": (20, 20)}, 0.6),
        ((45, 40), [], (1, 2), {"start": (3, 30), "end": (40, 2)}, 0.6),
        ((9, 300), [], (1, 2), {"end": (0, 0)}, 0.6),
        ((50, 50), [(row, 25) for row in range(44)], (1, 2), {"closed": True}, 0.55),
        ((40, 40), [], (2, 3), {}, 0.3),
    ],
)
def test_a_path_grows_over_any_board(size, holes, leaper, options, share):
    board = kt.Board(*size, holes=holes, leaper=leaper)
    tour = kt.solve(board, **options, uncrossed=True, max_nodes=4 * BRIEF)
    assert len(check(tour, *size, holes, leaper=leaper, **options)) > share * size[0] * size[1]


@pytest.mark.slow
@pytest.mark.parametrize("closed", [False, True])
def test_a_large_board_is_tiled_with_blocks(closed):
    tour = kt.solve(kt.Board(170, 400, holes=[(90, 300)]), uncrossed=True, closed=closed)
    assert len(check(tour, 170, 400, [(90, 300)], closed=closed)) > 0.8 * 170 * 400


@pytest.mark.parametrize("wrap", ["cylinder", "mobius", "torus", "klein"])
def test_no_move_crosses_another_at_a_seam(wrap):
    surface = Surface(6, 7, wrap=wrap)
    tour = kt.solve(kt.Board(**surface.arguments), uncrossed=True, max_nodes=BRIEF)
    assert surface.check(tour, may_skip=True).crossings == 0 and len(tour) > 22


def test_ends_a_move_apart_stay_open_if_that_move_would_cross():
    ends = {"start": (2, 2), "end": (3, 4)}
    prefix = [(2, 2), (0, 3), (1, 5), (2, 3), (4, 4)]
    tour = check(kt.solve(6, 7, **ends, prefix=prefix, uncrossed=True), 6, 7, **ends)
    assert not tour.closed and not pickle.loads(pickle.dumps(tour)).closed


def test_a_timeout_leaves_the_best_so_far():
    tour = check(kt.solve(20, uncrossed=True, max_nodes=10**12, timeout=0.3), 20, 20)
    assert tour.optimal is False


def test_a_prefix_that_crosses_itself_has_none():
    with pytest.raises(kt.NoTourError, match="prefix crosses itself"):
        kt.solve(8, prefix="a1 b3 c1 a2", uncrossed=True)


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        (8, {"uncrossed": "yes"}, "True or False"),
        (8, {"method": "heuristic"}, "uncrossed is for the method auto"),
        (4000, {}, "limit of 10,000,000"),
        (kt.Board(4, layers=4), {}, "box has no crossings"),
        (kt.Board(8, leaper="gnu"), {}, "up to 8 moves"),
        (kt.Board(20, leaper=(1, 6)), {}, "5 squares each way"),
        (kt.Board(8, 4, wrap="cylinder"), {}, "over twice the leap"),
    ],
)
def test_refusals(board, options, words):
    with pytest.raises(kt.InputError, match=words):
        kt.solve(board, **{"uncrossed": True, **options})
