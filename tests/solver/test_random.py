"""Random tours, and puzzles."""

import io
import random
import zlib
from collections import Counter

import numpy as np
import pytest
from effort import effort, slow
from hypothesis import given
from hypothesis import strategies as st
from oracle import check, every_tour, loop_of, random_puzzle, squares_of
from PIL import Image
from scipy.special import chdtrc
from sweep import expects_tour, outcome

import knighttour as kt

DIFFICULTIES = ["easy", "medium", "hard"]


@pytest.mark.parametrize("method", ["random", "uniform"])
def test_against_brute_force(method):
    chance, answers = random.Random(4), []
    for seed in range(700):
        puzzle = {**random_puzzle(chance), "clues": None}
        board = kt.Board(puzzle["rows"], puzzle["cols"], holes=puzzle["holes"])
        options = {name: puzzle.get(name) for name in ("start", "end", "closed")}
        try:
            answers.append(
                bool(check(kt.solve(board, method=method, seed=seed, **options), **puzzle))
            )
        except kt.NoTourError:
            answers.append(False)
        assert answers[-1] == (next(every_tour(**puzzle), None) is not None), puzzle
    assert 200 < sum(answers) < 600


@given(st.sampled_from([3, 4, 5, 6, 9, 41]), st.integers(14, 300), st.randoms(use_true_random=True))
def test_random_tours_of_rectangles(rows, cols, chance):
    start, end = chance.sample(squares_of(rows, cols), 2)
    asked = chance.choice([{}, {"start": start}, {"start": start, "end": end}, {"closed": True}])
    found = outcome(rows, cols, method="random", seed=chance.randbytes(3), **asked)
    assert found == expects_tour(rows, cols, **asked)


def moves_of(tour):
    places = tour.path @ np.array([tour.cols, 1])
    return np.minimum(places[1:], places[:-1]) * len(tour) * 2 + np.maximum(places[1:], places[:-1])


@pytest.mark.parametrize("holes", [0, 40])
@pytest.mark.parametrize("side", [64, 256])
def test_two_seeds_share_few_moves(side, holes):
    holes = [(5 + n, 7 + (n * 8) % 50 + more) for n in range(holes) for more in (0, 1)]
    board = kt.Board(side, holes=holes)
    one, other = (check(kt.solve(board, method="random", seed=s), side, side, holes) for s in "ab")
    assert len(np.intersect1d(moves_of(one), moves_of(other))) < 0.3 * len(one)


def test_no_block_pattern_is_left():
    """A move is as likely to stay within a block of 8 by 8 as within a shifted one."""
    path = kt.solve(256, method="random").path
    shares = [(np.diff((path + n) // 8, axis=0) == 0).all(axis=1).mean() for n in range(8)]
    assert max(shares) - min(shares) < 0.03


def test_all_of_a_seed_counts():
    seeds = [0, 2**64, -1, "0", b"0", "x" * 999 + "a", "x" * 999 + "b", 10**5000]
    assert len({kt.solve(10, method="random", seed=seed) for seed in seeds}) == len(seeds)
    assert kt.solve(10, method="random") == kt.solve(10, method="random", seed=0)


@pytest.mark.parametrize(
    ("size", "closed", "count"), [(5, False, 304), effort(((3, 12), True, 176), (6, True, 9862))]
)
def test_uniform_passes_a_chi_square_test(size, closed, count):
    tours = [
        kt.solve(size, closed=closed, method="uniform", seed=n) for n in range(5 * count + 5000)
    ]
    seen = Counter(loop_of(list(tour)) if closed else tour for tour in tours)
    assert check(tours[-1], tours[0].rows, tours[0].cols, closed=closed) and len(seen) <= count
    observed = np.array([*seen.values(), *[0] * (count - len(seen))])
    chi_square = ((observed - observed.mean()) ** 2).sum() / observed.mean()
    assert chdtrc(count - 1, chi_square) > 0.01  # the p-value; scipy.stats takes seconds to import


def test_uniform_with_counts_of_many_words():
    tours = [check(kt.solve(3, 200, method="uniform", seed=seed), 3, 200) for seed in range(5)]
    assert len(set(tours)) == 5


@pytest.mark.parametrize("size", [9, 100, 10**4])
def test_a_wide_board_points_to_random(size):
    with pytest.raises(kt.InputError, match="the method random"):
        kt.solve(size, method="uniform")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(
    ("board", "closed"),
    [(kt.Board(5), False), (kt.Board(5, 6), True), (kt.Board(5, 6, holes=["a1", "b1"]), False)],
    ids=repr,
)
def test_puzzles_are_unique_by_brute_force(board, closed, difficulty):
    made = kt.puzzle(board, difficulty=difficulty, closed=closed, seed=1)
    (only,) = every_tour(made.rows, made.cols, made.holes, made.clues)
    assert tuple(check(kt.solve(made), made.rows, made.cols, made.holes, closed=closed)) == only
    assert kt.grade(made) == difficulty and made.holes == board.holes


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("size", [(8, 8), (6, 11), (12, 12), slow((3, 70))])
def test_grades_hold_in_a_mirror(size, difficulty):
    made = kt.puzzle(*size, difficulty=difficulty, seed="sunday")
    assert made == kt.puzzle(*size, difficulty=difficulty, seed="sunday")
    assert kt.count(made, limit=2) == 1
    turned = {step: (size[1] - 1 - col, row) for step, (row, col) in made.clues.items()}
    assert kt.grade(made) == kt.grade(kt.Board(size[::-1], clues=turned)) == difficulty


def test_what_has_no_grade_or_no_puzzle():
    with pytest.raises(kt.InputError, match="several solutions"):
        kt.grade(kt.Board(5, clues={1: "a1"}))
    with pytest.raises(kt.NoTourError):
        kt.grade(kt.Board(5, clues={1: "a2"}))
    for board in 1, kt.Board(3, holes=["b2"]):
        with pytest.raises(kt.InputError, match="too small for a hard puzzle"):
            kt.puzzle(board, difficulty="hard")
    with pytest.raises(kt.NoTourError):
        kt.puzzle(4)


@given(st.randoms(use_true_random=True))
def test_a_board_reads_back(chance):
    puzzle = random_puzzle(chance)
    board = kt.Board(
        puzzle["rows"], puzzle["cols"], holes=puzzle["holes"], clues=puzzle.get("clues")
    )
    for each in board, kt.Board(14, 1, clues={12: (3, 0)}), kt.Board(1, 3), kt.Board(1):
        assert kt.Board.parse(str(each)) == each


def test_pictures_of_a_puzzle_and_its_solution(command, tmp_path):
    assert command("puzzle", 6, "--seed=x", "-o", "p.png", "--solution", "s.svg").returncode == 0
    made = kt.puzzle(6, seed="x")
    assert command("puzzle", 6, "--seed=x").stdout == f"{made}\n"
    assert (tmp_path / "p.png").read_bytes() == made.render("png")
    assert Image.open(io.BytesIO(made.render("png"))).mode == "L"
    assert made._repr_svg_().count("<text") == len(made.clues)
    assert (tmp_path / "s.svg").read_text().count('fill="#ffffff">') == len(made.clues)
    check(kt.load(tmp_path / "s.svg"), 6, 6, clues=made.clues)


def test_a_long_uniform_tour_is_as_released():
    """Its walk sweeps again between checkpoints."""
    tour = check(kt.solve(3, 900, method="uniform", seed=5), 3, 900)
    assert (zlib.crc32(tour.render("moves").encode()), tour.stats.nodes) == (693540210, 964059)


@pytest.mark.parametrize(
    ("difficulty", "digest"), [("easy", 1966323887), ("medium", 1935811141), ("hard", 3309767389)]
)
def test_a_larger_puzzle_is_as_released(difficulty, digest):
    board = kt.puzzle(13, difficulty=difficulty, seed=2)
    assert zlib.crc32(board.render().encode()) == digest and kt.grade(board) == difficulty
