"""Boards with few holes, whose tours are lazy: the engine `rooms`."""

import pickle
import random

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import check, check_sampled
from shapes import scattered_holes

import knighttour as kt

SIDE = 10**6


def request_for(chance, rows, cols, pairs):
    """Holes that leave the colours in balance, some by the rim, and what is asked."""
    taken = set()

    def square(colour):
        while True:
            place = tuple(
                chance.choice([chance.randrange(side)] * 3 + [3, side - 4]) for side in (rows, cols)
            )
            if sum(place) % 2 == colour and place not in taken:
                return taken.add(place) or place

    holes = [square(n % 2) for n in range(2 * pairs + rows * cols % 2)]
    start, end = square(0), square(1)
    asked = [{}, {"start": start}, {"end": end}, {"start": start, "end": end}]
    return holes, chance.choice([*asked, *({**ends, "closed": True} for ends in asked[:3])])


@settings(max_examples=effort(25, 400))
@given(st.integers(0, 10**6))
def test_every_square_of_one_that_can_be_built(seed):
    chance = random.Random(seed)
    rows, cols = chance.choice([(700, 700), (60, 9000), (9000, 60)])
    rows, cols = rows + chance.randrange(8), cols + chance.randrange(8)
    holes, asked = request_for(chance, rows, cols, chance.randint(1, 2))
    tour = kt.solve(kt.Board(rows, cols, holes=holes), seed=seed, **asked)
    assert check(tour, rows, cols, holes, **asked).stats.method == "rooms"
    assert (tour.grid[tuple(tour.path.T)] == np.arange(1, len(tour) + 1)).all()
    assert np.count_nonzero(tour.grid) == len(tour)


@pytest.mark.parametrize("seed", range(effort(6, 60)))
def test_one_past_any_memory(seed):
    rows, cols = SIDE + seed, 10**9 - seed // 2
    holes, asked = request_for(random.Random(seed), rows, cols, 10)
    board = kt.Board(rows, cols, holes=holes)
    tour = check_sampled(kt.solve(board, **asked), rows, cols, holes, **asked)
    assert board.holes == set(holes) and holes[0] not in tour and not board.moves(holes[0])
    copy = pickle.loads(pickle.dumps(tour))
    assert (copy, copy.board) == (tour, board) and tour != kt.solve(board, seed=1, **asked)


@pytest.mark.parametrize(
    "holes",
    [
        [(1000 * n, 500 + (n > 15)) for n in range(1, 31)],
        [(500 + 4 * (n // 5), 500 + 4 * (n % 5)) for n in range(25)]
        + [(9000 + 4 * (n // 5), 9001 + 4 * (n % 5)) for n in range(25)],
        [(row, col) for row in range(500, 540) for col in range(700, 790)],
    ],
    ids=["a column of each colour", "a cluster of each colour", "a block"],
)
def test_holes_that_are_not_scattered(holes):
    check_sampled(
        kt.solve(kt.Board(SIDE, holes=holes), closed=True), SIDE, SIDE, holes, closed=True
    )


def balanced(holes):
    surplus = sum(1 - 2 * (sum(hole) % 2) for hole in holes)
    return [*holes, *((50, 10 + 10 * n + (surplus > 0)) for n in range(abs(surplus)))]


def test_causes_are_named_by_their_real_squares():
    whole, b, c = kt.Board(SIDE), (5000, 7000), (5003, 7003)
    ring = [(r, c) for r in range(4990, 5010) for c in range(6990, 7010)]
    ring = [(r, c) for r, c in ring if not (4992 <= r < 5008 and 6992 <= c < 7008)]
    room = [hole for hole in ring if hole[0] < 5008 or hole[1] not in (6999, 7000)]
    room += [(4996 + 2 * (n // 4), 6996 + 2 * (n % 4)) for n in range(16)]
    knot = {*whole.moves(b), *whole.moves(c)} - {(5001, 7002), (5002, 7001)}
    for holes, words in [
        ([b], "have 499999999999 and 500000000000 squares"),
        (balanced(whole.moves(b)[1:]), r"row 5000, col 7000\) is a dead end"),
        (balanced(knot), r"row 5000, col 7000\) have too few"),
        (ring, r"\(row 4992, col 6992\) is cut off"),
        (balanced(room), r"\(row (499|500)\d, col (699|700)\d\).* need more moves"),
    ]:
        with pytest.raises(kt.NoTourError, match=words):
            kt.solve(kt.Board(SIDE, holes=holes), closed=True)


VAST = kt.Board(SIDE, holes=[(9, 9), (9, 10)])


@pytest.mark.parametrize(
    "work",
    [
        lambda: kt.solve(kt.Board(SIDE, holes=scattered_holes(SIDE, 1000, 1))),
        lambda: kt.solve(kt.Board(SIDE, holes=VAST.holes, leaper="zebra")),
        lambda: kt.solve(kt.Board(5, 10**9, holes=[(2, 9), (2, 10)])),
        lambda: kt.solve(kt.Board(SIDE, holes=["a1"]), closed=True, longest=True),
        lambda: kt.solve(VAST, method="dfs"),
        lambda: kt.solve(VAST, method="random"),
        lambda: kt.solve(VAST, method="uniform"),
        lambda: kt.solve(
            kt.Board(SIDE, holes=[(0, 9), (SIDE - 1, SIDE - 10), (5, 5), (SIDE - 6, SIDE - 6)]),
            symmetry="half-turn",
        ),
        lambda: kt.count(VAST),
        lambda: next(kt.tours(VAST)),
        lambda: kt.puzzle(VAST),
        lambda: kt.compare([VAST]),
        lambda: next(kt.trace(VAST)),
        lambda: kt.verify(kt.solve(VAST)),
        lambda: VAST.accessibility,
        lambda: VAST.render(),
    ],
)
def test_what_needs_the_whole_board_is_refused(work):
    with pytest.raises(kt.InputError, match=r"limit|budget"):
        work()
