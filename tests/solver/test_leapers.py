"""Other leapers, against brute force and the published cases."""

import pickle
import random

import pytest
from effort import effort
from oracle import check, every_tour, has_cover, is_jump, leaps, loop_of, random_puzzle, squares_of

import knighttour as kt

GIRAFFE, ZEBRA, ANTELOPE = (1, 4), (2, 3), (3, 4)
KINDS = [GIRAFFE, ZEBRA, (1, 3), (0, 1), (1, 1), (0, 2), (2, 2), (2, 4), (0, 3)]


def board_and_ends(puzzle):
    asked = {name: puzzle[name] for name in ("start", "end", "closed") if name in puzzle}
    return kt.Board(**{name: puzzle[name] for name in puzzle if name not in asked}), asked


@pytest.mark.parametrize("leaper", KINDS, ids=str)
def test_small_boards_agree_with_brute_force(leaper):
    chance, puzzles, solved = random.Random(str(leaper)), effort(60, 120), 0
    for _ in range(puzzles):
        puzzle = {**random_puzzle(chance, leaper), "leaper": leaper}
        (board, asked), paths = board_and_ends(puzzle), list(every_tour(**puzzle))
        listed = [tuple(check(tour, **puzzle)) for tour in kt.tours(board, **asked)]
        if asked["closed"]:
            assert len(listed) == len(set(map(loop_of, listed))) == len(set(map(loop_of, paths)))
        else:
            assert listed == paths
        assert kt.count(board, **asked) == len(listed)
        methods = ["auto", "dfs", "pruned", "heuristic"] + ["random", "uniform"] * (not board.clues)
        for method in methods:
            if not paths:
                with pytest.raises(kt.NoTourError):
                    kt.solve(board, method=method, **asked)
                continue
            tour = check(kt.solve(board, method=method, **asked), **puzzle)
            assert tour.board == board and kt.verify(list(tour), board) == tour
            assert tour.closed == is_jump(tour[0], tour[-1], leaper)
            if method in ("dfs", "pruned") and "start" in asked:
                assert tuple(tour) == paths[0]
        solved += bool(paths)
    assert solved > puzzles / 4


@pytest.mark.parametrize("leaper", [(0, 1), (1, 1), (1, 3), ZEBRA, (0, 2), (1, 9)], ids=str)
def test_small_rectangles_agree_with_brute_force(leaper):
    for rows, cols in squares_of(5, 6):
        if rows and cols:
            board, paths = (
                kt.Board(rows, cols, leaper=leaper),
                every_tour(rows, cols, leaper=leaper),
            )
            assert kt.count(board) == len(list(paths))
            for row, col in squares_of(rows, cols):
                moves = [(row + down, col + right) for down, right in leaps(leaper)]
                moves = [square for square in moves if square in squares_of(rows, cols)]
                assert board.moves((row, col)) == moves
                assert board.accessibility[row, col] == len(moves)


# From Knuth's "Leaper Graphs", and runs of clingo.
@pytest.mark.parametrize(
    ("leaper", "with_loop", "without"),
    [
        (GIRAFFE, [(9, 10), (10, 10), (100, 100)], [(8, 8), (8, 10)]),
        (ZEBRA, [(10, 10)], [(8, 8), (12, 12), (9, 10)]),
        (ANTELOPE, [(14, 14)], [(12, 12)]),
    ],
)
def test_published_cases(leaper, with_loop, without):
    for size in with_loop:
        tour = kt.solve(kt.Board(size, leaper=leaper), closed=True)
        check(tour, *size, closed=True, leaper=leaper)
    for size in without:
        with pytest.raises(kt.NoTourError):
            kt.solve(kt.Board(size, leaper=leaper), closed=True)


def test_published_counts():
    assert kt.count(kt.Board(10, leaper="zebra"), closed=True) == 80_320
    giraffe = kt.Board(10, leaper="giraffe")
    assert kt.count(giraffe, closed=True, symmetry="quarter-turn") == 100
    loops = kt.tours(giraffe, closed=True, symmetry="quarter-turn")
    assert len({loop_of(list(check(tour, 10, 10, leaper=GIRAFFE))) for tour in loops}) == 100


def test_a_board_with_room_can_still_have_no_loop():
    assert not has_cover(20, 20, [], True, ANTELOPE)
    assert kt.count(kt.Board(20, leaper=ANTELOPE), closed=True) == 0


@pytest.mark.parametrize("size", [(1, 7), (2, 2), (2, 9), (3, 3), (3, 6), (4, 4), (4, 9)])
def test_the_knights_rules_are_not_applied(size):
    closed = size[0] > 1 and size != (3, 3)
    start = (1, 1) if size[0] > 1 else (0, 0)
    tour = kt.solve(kt.Board(size, leaper=(0, 1)), closed=closed, start=start)
    check(tour, *size, closed=closed, start=start, leaper=(0, 1))


@pytest.mark.parametrize("leaper", [(0, 1), GIRAFFE, ZEBRA], ids=str)
@pytest.mark.parametrize("method", ["auto", "pruned", "random"])
def test_clues_and_methods_on_a_real_board(leaper, method):
    rows = 4 if leaper == (0, 1) else 10
    model = kt.solve(kt.Board(rows, 10, leaper=leaper), seed=1)
    clues = {step: model[step - 1] for step in range(1, len(model), 7) if method != "random"}
    tour = kt.solve(kt.Board(rows, 10, clues=clues, leaper=leaper), method=method)
    check(tour, rows, 10, clues=clues, leaper=leaper)


def test_a_camel_tours_its_own_colour():
    holes = [square for square in squares_of(8, 8) if sum(square) % 2]
    tour = kt.solve(kt.Board(8, holes=holes, leaper="camel"), closed=True)
    check(tour, 8, 8, holes, closed=True, leaper=(1, 3))


def test_puzzles_and_experiments():
    board = kt.Board(10, leaper="giraffe")
    puzzle = kt.puzzle(board)
    assert puzzle.leaper == GIRAFFE and kt.grade(puzzle) == "medium" and kt.count(puzzle) == 1
    check(kt.solve(puzzle), 10, 10, clues=puzzle.clues, leaper=GIRAFFE)
    (row,) = kt.compare(kt.Board(6, leaper=(0, 1)), "warnsdorff", trials=50)
    assert row.solved > 10
    order = leaps((0, 1))[::-1]
    tour = kt.solve(kt.Board(3, 4, leaper=(0, 1)), method="dfs", order=order)
    assert tuple(tour) == next(every_tour(3, 4, order=order))


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (kt.Board(8, leaper=(1, 3)), "a camel keeps to one colour"),
        (kt.Board(10**9, leaper=(2, 4)), "keeps to one colour"),
        (kt.Board(9, holes=["a1"], leaper=(1, 1)), "keeps to one colour"),
        (kt.Board(10**6, leaper=(3, 6)), "multiple of 3"),
        (kt.Board(4, 10**8, leaper="giraffe"), "cannot cross a board 4 wide"),
        (kt.Board(8, leaper=(1, 10**9)), "no move at all"),
        (kt.Board(7, leaper="giraffe"), "cut off: the giraffe cannot reach"),
        (kt.Board(6, 20, leaper="antelope"), "cut off: the antelope cannot reach"),
    ],
)
def test_reasons(board, words):
    with pytest.raises(kt.NoTourError, match=words):
        kt.solve(board)
    assert kt.count(board) == 0


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"method": "blocks"}, "blocks is for the knight alone"),
        ({"method": "heuristic", "ties": "squirrel-cull"}, "for a knight"),
        ({"method": "dfs", "order": leaps((1, 2))}, "not a zebra's move"),
    ],
)
def test_what_is_for_the_knight_says_so(asked, words):
    with pytest.raises(kt.InputError, match=words):
        kt.solve(kt.Board(10, leaper="zebra"), **asked)


@pytest.mark.parametrize("leaper", ["yak", (0, 0), (1,), (1, 2, 3), (-1, 2), (1.5, 2), 4, b"ab"])
def test_bad_leapers(leaper):
    with pytest.raises(kt.InputError, match="leaper"):
        kt.Board(8, leaper=leaper)


def test_a_board_is_a_value():
    board = kt.Board(9, 10, holes=["a1"], leaper=" Giraffe")
    assert board.leaper == GIRAFFE and board == kt.Board(9, 10, holes=["a1"], leaper="4, 1")
    assert board != kt.Board(9, 10, holes=["a1"]) == kt.Board(9, 10, holes=["a1"], leaper=[2, 1])
    assert board == pickle.loads(pickle.dumps(board)) == kt.Board.parse(str(board))
    assert board == eval(repr(board), {"Board": kt.Board})


def test_a_tour_keeps_its_leaper():
    tour = check(kt.solve(kt.Board(10, leaper=ZEBRA)), 10, 10, leaper=ZEBRA)
    for same in pickle.loads(pickle.dumps(tour)), kt.verify(tour), kt.verify(tour, 10):
        assert (same, same.board) == (tour, tour.board)
    with pytest.raises(kt.InvalidTourError, match="not a knight's move"):
        kt.verify(tour, kt.Board(10))


def test_parse_gives_a_subclass_its_holes_and_clues():
    class Labelled(kt.Board):
        def __init__(self, rows, cols, *, holes=(), clues=None):
            self.given = list(holes), clues
            super().__init__(rows, cols, holes=self.given[0], clues=clues)

    assert Labelled.parse("1..\n.#.\n...").given == ([(1, 1)], {1: (0, 0)})
