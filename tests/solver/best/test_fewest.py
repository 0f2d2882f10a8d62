"""`fewest` by local search and by proof, on small boards and on those of any shape."""

import os
import pickle
import subprocess
import sys
from itertools import islice

import geometry
import oracle
import pytest
from effort import effort, slow
from hypothesis import given, settings
from hypothesis import strategies as st
from surfaces import Surface, any_surface

import knighttour as kt

MEASURES = {"crossings": geometry.crossings, "turns": geometry.turns}
both = pytest.mark.parametrize("measure", MEASURES)
SCATTERED = [(5 * n, 14 * n % 50 + 4) for n in range(1, 11)]
BRIEF = 300_000  # nodes


def value_of(tour, measure, leaper=(1, 2)):
    value = MEASURES[measure](list(tour), leaper)
    assert value == getattr(tour, measure) >= tour.bound
    assert tour.optimal == (value == tour.bound)
    return value


@pytest.mark.parametrize(
    ("side", "measure", "most"),
    [
        *[(6, "crossings", 52), (6, "turns", 32), (8, "crossings", 69), (8, "turns", 45)],
        *[slow(12, "crossings", 96), slow(12, "turns", 78), slow(16, "turns", 110)],
    ],
)
def test_known_values(side, measure, most):
    tour = oracle.check(kt.solve(side, closed=True, fewest=measure), side, side, closed=True)
    assert value_of(tour, measure) <= most and tour.start == (0, 0)
    assert tour.optimal or side > 6
    assert tour.stats.method == "fewest"


@both
@given(chance=st.randoms(use_true_random=True))
@settings(max_examples=effort(150, 3000))
def test_small_boards_are_proved(measure, chance):
    leaper = chance.choice([(1, 2), (1, 2), (0, 1), (1, 3), (2, 3)])
    request = oracle.random_puzzle(chance, leaper)
    request.pop("clues", None)
    paths = list(oracle.every_tour(**request, leaper=leaper))
    board = kt.Board(request["rows"], request["cols"], holes=request["holes"], leaper=leaper)
    options = {name: request[name] for name in ("start", "end", "closed") if name in request}
    if not paths:
        with pytest.raises(kt.NoTourError):
            kt.solve(board, **options, fewest=measure)
        return
    prefix = chance.choice(paths)[: chance.choice([0, 0, 1, 2, 5, 99])]
    paths = [path for path in paths if path[: len(prefix)] == prefix]
    tour = kt.solve(board, **options, fewest=measure, prefix=prefix or None)
    oracle.check(tour, **request, leaper=leaper)
    assert tuple(tour)[: len(prefix)] == prefix and tour.optimal
    if len(tour) > 2:
        assert value_of(tour, measure, leaper) == min(MEASURES[measure](p, leaper) for p in paths)


@both
@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((5, 5), {}),
        ((5, 5), {"start": (2, 2)}),
        ((5, 5), {"end": (0, 2)}),
        ((3, 7), {}),
        ((4, 5), {"start": (0, 0), "end": (3, 2)}),
        ((3, 10), {"closed": True, "end": (1, 4)}),
        ((5, 6), {"closed": True, "start": (2, 2), "end": (0, 1)}),
    ],
)
def test_rectangles_are_proved(measure, size, options):
    tour = oracle.check(kt.solve(size, **options, fewest=measure), *size, **options)
    least = min(getattr(other, measure) for other in kt.tours(size, **options))
    assert value_of(tour, measure) == least == tour.bound


@both
@given(chance=st.randoms(use_true_random=True))
@settings(max_examples=effort(100, 2000))
def test_no_bound_is_too_high_in_any_geometry(measure, chance):
    surface, closed = any_surface(chance, 9), chance.random() < 0.4
    board = kt.Board(**surface.arguments)
    tours = list(islice(kt.tours(board, closed=closed), 2000))
    try:
        least = min(getattr(tour, measure) for tour in tours)
    except ValueError:  # there is no tour, or it has no crossings
        with pytest.raises((kt.NoTourError, kt.InputError)):
            kt.solve(board, closed=closed, fewest=measure)
        return
    tour = surface.check(kt.solve(board, closed=closed, fewest=measure), closed=closed)
    assert tour.bound <= least
    assert getattr(tour, measure) <= getattr(kt.solve(board, closed=closed), measure)


@both
@pytest.mark.parametrize("wrap", ["cylinder", "mobius"])
def test_seams_are_proved(measure, wrap):
    surface = Surface(3, 6 if wrap == "mobius" else 7, wrap=wrap)
    board = kt.Board(**surface.arguments)
    tour = surface.check(kt.solve(board, start=(0, 0), fewest=measure), start=(0, 0))
    assert tour.bound == min(getattr(other, measure) for other in kt.tours(board, start=(0, 0)))
    assert tour.optimal


@both
@pytest.mark.parametrize(
    ("surface", "options"),
    [
        (Surface(14, 14, holes=[(5, 5), (8, 9)]), {"closed": True}),
        (
            Surface(60, 60, holes=SCATTERED),
            {"closed": True, "start": (30, 0)},
        ),
        (Surface(200, 90, holes=[(0, 0), (120, 41)]), {}),
        (Surface(70, 70), {"start": (30, 30), "end": (10, 11)}),
        (Surface(70, 70), {"start": (30, 30), "end": (31, 32), "closed": True}),
        (Surface(51, 51), {"end": (25, 25)}),
        (Surface(50, 50, leaper=[(1, 4)]), {"closed": True}),
        (Surface(45, 45, leaper=[(1, 2), (1, 3)]), {}),
        (Surface(50, 50, wrap="cylinder"), {"closed": True}),
        (Surface(41, 44, wrap="klein"), {}),
    ],
    ids=str,
)
def test_it_improves_far_on_auto(measure, surface, options):
    board = kt.Board(**surface.arguments)
    tour = surface.check(kt.solve(board, **options, fewest=measure, max_nodes=BRIEF), **options)
    assert tour.bound <= getattr(tour, measure) < 0.7 * getattr(kt.solve(board, **options), measure)


def test_a_box_has_turns_but_no_crossings():
    surface = Surface(8, 8, layers=8)
    board = kt.Board(**surface.arguments)
    tour = surface.check(kt.solve(board, fewest="turns", max_nodes=BRIEF))
    assert tour.turns < 0.8 * kt.solve(board).turns
    with pytest.raises(kt.InputError, match="box has no crossings"):
        kt.solve(board, fewest="crossings")


@pytest.mark.parametrize("closed", [False, True])
def test_a_prefix_stays_on_a_large_board(closed):
    prefix = [(20, 20), (21, 22), (23, 23), (22, 25)]
    tour = kt.solve(80, prefix=prefix, closed=closed, fewest="crossings", max_nodes=BRIEF)
    assert list(oracle.check(tour, 80, 80, closed=closed))[:4] == prefix
    assert tour.crossings < 20 * 80


def test_the_result_is_the_same_on_any_machine():
    code = """import knighttour as kt
board = kt.Board(50, holes=[(9, 9), (30, 31)])
print(hash(tuple(kt.solve(board, fewest="turns", max_nodes=10**6))))
print(hash(tuple(kt.solve(10, fewest="crossings", max_nodes=10**6, seed=3))))
print(hash(tuple(kt.solve(40, uncrossed=True, max_nodes=3 * 10**5))))"""
    machines = {}, {"KNIGHTTOUR_THREADS": "1", "KNIGHTTOUR_CPU": "baseline"}
    command = [sys.executable, "-c", code]
    here, there = (subprocess.check_output(command, env=os.environ | env) for env in machines)
    assert here == there


@pytest.mark.parametrize("board", [kt.Board(24), kt.Board(600, holes=[(5, 5), (8, 9)])])
def test_a_timeout_leaves_the_best_so_far(board):
    kt.solve(board, fewest="turns", max_nodes=1)  # the search for patterns, which is not timed
    reports = []
    tour = kt.solve(board, fewest="turns", max_nodes=10**15, timeout=0.6, progress=reports.append)
    oracle.check(tour, board.rows, board.cols, board.holes)
    assert reports and tour.optimal is False


def test_its_claims_survive_a_pickle_but_not_another_board():
    tour = kt.solve(kt.Board(3, leaper="king"), fewest="crossings")
    copy = pickle.loads(pickle.dumps(tour))
    assert (copy.bound, copy.optimal, copy.crossings) == (0, True, 0)
    assert kt.verify(tour, kt.Board(3, leaper="king", wrap="torus")).bound is None


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        (8, {"fewest": "bends"}, "crossings, turns"),
        (8, {"fewest": True}, "crossings, turns"),
        (8, {"fewest": "turns", "method": "dfs"}, "fewest is for the method auto"),
        (8, {"fewest": "turns", "longest": True}, "cannot be given with longest"),
        (8, {"fewest": "turns", "uncrossed": True}, "cannot be given with uncrossed"),
        (8, {"fewest": "turns", "symmetry": "half-turn"}, "takes no symmetry"),
        (kt.Board(8, clues={9: "d4"}), {"fewest": "turns"}, "takes no clues"),
        (kt.Board(80, leaper=(1, 34)), {"fewest": "crossings"}, "up to 32 squares"),
        (kt.Board(10**5, holes=[(0, 0), (0, 1)]), {"fewest": "turns"}, "limit of 10,000,000"),
        (10**5 + 1, {"fewest": "turns", "start": (500, 500)}, "limit of 10,000,000"),
    ],
)
def test_refusals(board, options, words):
    with pytest.raises(kt.InputError, match=words):
        kt.solve(board, **options)


def test_tiles_overlap_only_where_moves_cross_and_by_a_half_at_most():
    """On which the bounds on crossings and uncrossed paths rest. A cell has four quarters."""

    def quarters(start, move):
        steep = abs(move[0]) == 2
        centres = [(r + y, c + x) for r in range(-6, 6) for c in range(-6, 6) for y, x in offsets]
        for row, col in centres:
            down, right = ((row - start[0]) * sign(move[0]), (col - start[1]) * sign(move[1]))
            along, aside = (down, right) if steep else (right, down)
            if 0 < aside < 1 and 0 < along - aside < 1:
                yield row, col

    def sign(number):
        return 1 if number > 0 else -1

    offsets = (0.2, 0.5), (0.8, 0.5), (0.5, 0.2), (0.5, 0.8)
    ours = set(quarters((0, 0), (1, 2)))
    assert len(ours) == 4 and all(0 < row < 1 and 0 < col < 2 for row, col in ours)
    for start in ((row, col) for row in range(-2, 2) for col in range(-3, 5)):
        for move in oracle.MOVES[1:5]:
            end = start[0] + move[0], start[1] + move[1]
            if (start, move) != ((0, 0), (1, 2)):
                shared = len(ours & set(quarters(start, move)))
                assert shared <= 2 * geometry.cross(((0, 0), (1, 2)), (start, end))
