"""Holes and clues: solving, counting and listing, against brute force."""

import random

import numpy as np
import pytest
from effort import effort
from oracle import check, every_tour, has_cover, is_jump, loop_of, random_puzzle, squares_of

import knighttour as kt


def request(puzzle):
    board = kt.Board(
        puzzle["rows"], puzzle["cols"], holes=puzzle["holes"], clues=puzzle.get("clues")
    )
    return board, {name: puzzle.get(name) for name in ("start", "end", "closed")}


@pytest.mark.parametrize("seed", range(effort(1, 6)))
def test_against_brute_force(seed):
    chance, answers = random.Random(seed), []
    for _ in range(effort(500, 1000)):
        puzzle = random_puzzle(chance)
        (board, options), everything = request(puzzle), list(every_tour(**puzzle))
        answers.append(bool(everything))
        for method in "auto", "dfs", "pruned", "heuristic":
            try:
                tour = check(kt.solve(board, method=method, **options), **puzzle)
            except kt.NoTourError:
                assert not everything, (puzzle, method)
            else:
                assert tour.start == (0, 0) or everything[0][0] != (0, 0), (puzzle, method)
        listed = [tuple(tour) for tour in kt.tours(board, **options)]
        assert kt.count(board, **options) == len(listed), puzzle
        if puzzle["closed"]:
            assert set(listed) <= set(everything), puzzle
            assert set(map(loop_of, listed)) == set(map(loop_of, everything)), puzzle
            assert len(listed) == len(set(map(loop_of, listed))), puzzle
        else:
            assert listed == everything, puzzle
    assert 0.3 < sum(answers) / len(answers) < 0.8


def test_counting_agrees_with_the_searches_beyond_brute_force():
    """The sweep shares no deduction with solving and listing, which both rest on covers."""
    chance, totals = random.Random(7), []
    for _ in range(600):
        rows, cols = chance.randint(4, 6), chance.randint(6, 8)
        holes = chance.sample(
            squares_of(rows, cols), chance.randint(rows * cols // 7, rows * cols // 4)
        )
        board, closed = kt.Board(rows, cols, holes=holes), chance.random() < 0.3
        totals.append(kt.count(board, closed=closed))
        try:
            check(kt.solve(board, closed=closed), rows, cols, holes, closed=closed)
        except kt.NoTourError:
            assert totals[-1] == 0
        else:
            assert totals[-1] > 0
        if totals[-1] < 20_000:
            assert sum(1 for _ in kt.tours(board, closed=closed)) == totals[-1]
    assert sum(map(bool, totals)) > 50


@pytest.mark.parametrize("size", [20, 50, 200])
@pytest.mark.parametrize("closed", [False, True])
def test_large_boards_that_are_known_to_have_a_tour(size, closed):
    """Where a tour's steps k and k + 3 are a move apart, the two between can be holes."""
    for seed in range(600 // size):
        chance, kept, holes = random.Random(seed), [], []
        for square in kt.solve(size, closed=closed, seed=seed):
            if len(kept) > 2 and is_jump(kept[-3], square) and chance.random() < 0.8:
                holes += kept.pop(), kept.pop()
            kept.append(square)
        assert len(holes) > size * size // 50
        board = kt.Board(size, holes=holes)
        check(kt.solve(board, closed=closed), size, size, holes, closed=closed)


@pytest.mark.parametrize("closed", [False, True])
def test_push_relabel_agrees_with_a_maximum_flow(closed):
    """Holes of one colour on the left and of the other on the right make links travel far."""
    chance, answers = random.Random(5), []
    inner = [(row, col) for row, col in squares_of(67, 67) if min(row, col) > 2]
    halves = [[s for s in inner if sum(s) % 2 == n == (s[1] > 34)] for n in (0, 1)]
    for count in range(20, 200, 12):
        holes = [square for half in halves for square in chance.sample(half, count)]
        try:
            tour = kt.solve(kt.Board(70, holes=holes), closed=closed, max_nodes=10**6)
            answers.append(bool(check(tour, 70, 70, holes, closed=closed)))
        except kt.NoTourError:
            answers.append(False)
        assert answers[-1] == has_cover(70, 70, holes, closed), count
    assert set(answers) == {False, True}


def test_backtracks_are_decisions_that_failed():
    board = kt.Board(8, clues={1: "a1", 30: "d5"})
    easy = [kt.solve(kt.Board(40, holes=["a1", "b1"])).stats, kt.solve(board).stats]
    assert [stats.backtracks for stats in easy] == [0, 0] and easy[1].nodes > 64
    stats = [kt.solve(3, 10, closed=True, seed=seed).stats for seed in range(20)]
    assert any(each.backtracks for each in stats)
    assert all(each.backtracks <= each.nodes - 30 for each in stats)


@pytest.mark.parametrize("size", [8, 10, 12])
@pytest.mark.parametrize("share", [0.02, 0.1, 0.3, 0.4])
@pytest.mark.parametrize("closed", [False, True])
def test_clues_taken_from_a_tour(size, share, closed):
    for seed in range(4):
        source = kt.solve(size, start=(seed, 3), closed=closed, seed=seed)
        steps = random.Random(seed).sample(range(len(source)), int(share * len(source)))
        clues = {step + 1: source[step] for step in steps}
        tour = kt.solve(kt.Board(size, clues=clues), closed=closed)
        check(tour, size, size, clues=clues, closed=closed)


def test_clues_on_a_large_board():
    clues = {1: (0, 0), 20: (9, 10), 700: (30, 31)}
    check(kt.solve(kt.Board(40, clues=clues)), 40, 40, clues=clues)


def test_a_limit_is_not_a_proof():
    with pytest.raises(kt.SearchLimitError):
        kt.solve(kt.Board(20, holes=["a1", "b1"]), max_nodes=50)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (kt.Board(8, holes=["a1", "h8"]), "32 and 30"),
        (kt.Board(8, holes=["b3", "c2", "h8", "f8"]), "a1 (row 7, col 0) is cut off"),
        (kt.Board(8, holes=["b3", "b6", "g6", "d4"]), "dead ends"),
        (kt.Board(8, clues={10: "a1", 12: "h8"}), "clue 10 on a1 (row 7, col 0) and clue 12"),
        (kt.Board(8, clues={10: "a1", 30: "a2"}), "same colour"),
    ],
)
def test_reasons(board, words):
    with pytest.raises(kt.NoTourError) as error:
        kt.solve(board)
    assert words in error.value.reason


SHAPE = kt.Board(3, 4, holes=[(0, 0)], clues={1: (1, 3), 7: (2, 1)})


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("#...\n...1\n.7..", None),
        ("My puzzle\r\n\r\n# . . .\r\n. . . 1\r\n. 7 . .\r\nGood luck!", None),
        ("## __ __ __\n__ __ __ 01\n__ 07 __ __\n", None),
        ("# 0 0 0\n0 0 0 1\n0 7 0 0", None),
        ("\ufeff#,,,\n,,,1\n,7,,\n", None),
        ("#\t\t\t\n\t\t\t1\n\t7\t\t\n", None),
        ("Puzzle,,,,\n,,,,\n#,.,.,.,\n.,.,.,1,\n.,7,.,.,\n,,,,\n", None),
        ("x;;;\n;;;1\n;7;;\n", "x"),
        (". 0 0 0\n0 0 0 1\n0 7 0 0", "."),
        ("-1 0 0 0\n0 0 0 1\n0 7 0 0", "-1"),
        (".xxx\nxxx1\nx7xx", "."),
        ("3 | # . . .\n2 | . . . 1\n1 | . 7 . .\n  +--------\n    a b c d", None),
        ("+-+-+-+-+\n|#| | | |\n| | | |1|\n| |7| | |\n+-+-+-+-+", None),
    ],
)
def test_drawn_boards(text, mark):
    assert kt.Board.parse(text, hole_mark=mark) == SHAPE


def test_an_empty_spreadsheet_row_is_a_row_of_squares():
    board = kt.Board.parse("1,,\n,,\n,,#\n,,\n")
    assert np.array_equal(board.accessibility.shape, (4, 3)) and board.holes == {(2, 2)}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x . .\n. . 1", "--hole-mark"),
        (". 0 0\n0 0 1", "--hole-mark"),
        (". B . . .\n. . . . 1", "--hole-mark"),
        ("....\n...\n....", "line 2 has 3 cells"),
        ("1 . .\n. . 1", "stands twice"),
        ("", "no table"),
    ],
)
def test_unclear_drawings(text, words):
    with pytest.raises(kt.InputError, match=words):
        kt.Board.parse(text)
