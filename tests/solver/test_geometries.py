"""Wrapped boards, boxes and pieces with several leaps, against brute force and known counts."""

import copy
import functools
import itertools
import pickle
import random

import numpy as np
import pytest
from effort import effort, sample
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import known, loop_of
from surfaces import WRAPS, Surface, any_surface

import knighttour as kt

KING, GNU = [(0, 1), (1, 1)], [(1, 2), (1, 3)]
MANY = [(1, 2), (1, 3), (2, 3), (1, 4), (3, 4), (0, 2), (2, 2), (2, 4)]  # 56 moves
LARGE = [
    *(Surface(rows, 9, wrap=wrap) for wrap in WRAPS[1:] for rows in (7, 8)),
    Surface(7, 9, KING),
    Surface(8, 8, GNU, "klein"),
    Surface(10, 10, [(0, 3), (2, 2)]),
    Surface(11, 11, MANY),
    Surface(4, 4, layers=4),
    Surface(3, 5, GNU, "torus", 3, holes=[(1, 1, 1)]),
]


def board_of(surface, **more):
    return kt.Board(**surface.arguments, **more)


def name(surface):
    return f"{surface.sides} {surface.wrap} {len(surface.offsets)}"


def pairs(text):
    return [] if text == "-" else [tuple(map(int, pair.split(","))) for pair in text.split("+")]


@pytest.mark.parametrize("row", known("geometries"), ids=lambda row: " ".join(row[:4]))
def test_known_counts(row):
    size, leaps, wrap, holes, loops, tours = row
    *layers, rows, cols = map(int, size.split("x"))
    options = {"wrap": None if wrap == "-" else wrap, "layers": next(iter(layers), None)}
    board = kt.Board(rows, cols, leaper=pairs(leaps), holes=pairs(holes), **options)
    assert kt.count(board, closed=True) == int(loops)
    assert int(tours) > effort(10**8, 10**11) or kt.count(board) == int(tours)


@functools.cache
def requests():
    """Each with all paths that fit it, whole or not."""
    chance, found = random.Random(1), []
    for _ in range(effort(120, 1200)):
        surface = any_surface(chance, 8)
        paths, near = list(surface.paths()), surface.near()
        for _ in range(3):
            model = max(chance.choices(paths, k=9), key=len)
            start, end = (model[n] if chance.random() < 0.4 else None for n in (0, -1))
            closed, size = chance.random() < 0.4, len(near)
            fitting = [
                path
                for path in paths
                if start in (None, path[0]) and end in (None, path[-1])
                if not closed or (path[0] in near[path[-1]] and len(path) >= min(3, size))
            ]
            found.append((surface, {"start": start, "end": end, "closed": closed}, fitting))
    return found


def whole(surface, paths):
    return [path for path in paths if len(path) == len(surface.squares)]


@pytest.mark.parametrize("method", ["auto", "dfs", "pruned", "heuristic", "random", "uniform"])
def test_each_method_against_brute_force(method):
    solved = 0
    for surface, asked, paths in requests():
        if tours := whole(surface, paths):
            tour = tuple(kt.solve(board_of(surface), method=method, **asked))
            assert tour in tours, surface
            assert method not in ("dfs", "pruned") or tour == tours[0], surface
            solved += 1
        else:
            with pytest.raises(kt.NoTourError):
                kt.solve(board_of(surface), method=method, **asked)
    assert 0.3 < solved / len(requests()) < 0.8


def test_counts_and_lists_against_brute_force():
    for surface, asked, paths in requests():
        board, tours = board_of(surface), whole(surface, paths)
        form = loop_of if asked["closed"] else tuple
        wanted = set(map(form, tours))
        assert kt.count(board, **asked) == len(wanted), surface
        assert kt.count(board, limit=20, **asked) == min(len(wanted), 20)
        listed = list(map(tuple, kt.tours(board, **asked)))
        assert asked["closed"] or listed == tours
        for found in listed, list(map(tuple, kt.tours(board, ordered=False, **asked))):
            assert len(found) == len(wanted) and set(map(form, found)) == wanted
            assert set(found) <= set(tours)


def test_longest_against_brute_force():
    for surface, asked, paths in requests():
        if not paths:
            with pytest.raises(kt.NoTourError):
                kt.solve(board_of(surface), longest=True, **asked)
            continue
        path = surface.check(kt.solve(board_of(surface), longest=True, **asked), may_skip=True)
        assert tuple(path) in paths and len(path) == path.bound == max(map(len, paths)), surface


def test_clues_and_prefixes_against_brute_force():
    chance = random.Random(2)
    for surface, asked, paths in requests():
        if (size := len(surface.squares)) < 5 or not (tours := whole(surface, paths)):
            continue
        step, prefix = chance.randint(2, size - 1), chance.choice(tours)[:3]
        clue = chance.choice([chance.choice(tours)[step - 1], chance.choice(surface.squares)])
        board = board_of(surface, clues={step: clue})
        fitting = [tour for tour in tours if tour[step - 1] == clue]
        form = loop_of if asked["closed"] else tuple
        assert kt.count(board, **asked) == len(set(map(form, fitting))), surface
        if fitting:
            assert tuple(kt.solve(board, **asked)) in fitting
        else:
            with pytest.raises(kt.NoTourError):
                kt.solve(board, **asked)
        begun = [tour for tour in tours if tour[:3] == prefix]
        assert list(map(tuple, kt.tours(board_of(surface), prefix=prefix, **asked))) == begun
        assert tuple(kt.solve(board_of(surface), prefix=prefix, **asked)) in begun


def test_plain_dfs_meets_the_paths_in_any_order():
    chance = random.Random(3)
    for surface, _, _ in sample(requests()[::3], 2):
        order, start = chance.sample(surface.offsets, len(surface.offsets)), surface.squares[-1]
        for given_order in None, order:
            paths = list(surface.paths([start], given_order))
            if tours := whole(surface, paths):
                paths = paths[: paths.index(tours[0]) + 1]
            board = board_of(surface)
            events = kt.trace(board, method="dfs", start=start, order=given_order)
            placed = [event.square for event in events if event.action == "place"]
            assert placed == [path[-1] for path in paths], surface
            (row,) = kt.compare([board], "dfs", starts=[start], order=given_order)
            assert (row.start, row.nodes, row.rows) == (start, len(paths), board.rows)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers())
def test_a_board_knows_its_moves(seed):
    surface = any_surface(random.Random(seed), 30)
    board, near = board_of(surface), surface.near()
    assert {square: board.moves(square) for square in near} == near
    degrees = np.zeros(surface.sides, int)
    for square, others in near.items():
        degrees[square] = len(others)
    assert np.array_equal(board.accessibility, degrees)
    assert board.holes == surface.holes and board.leaps == tuple(surface.arguments["leaper"])
    assert pickle.loads(pickle.dumps(board)) == board == kt.Board.parse(str(board))


@pytest.mark.parametrize("wrap", WRAPS)
@pytest.mark.parametrize("layers", [None, 11])
def test_squares_far_from_the_rims_have_the_right_moves(wrap, layers):
    surface = Surface(11, 13, [(1, 2), (0, 1)], wrap, layers)
    degrees = [len(others) for others in surface.near().values()]
    assert board_of(surface).accessibility.ravel().tolist() == degrees
    surface.check(kt.solve(board_of(surface), method="random", seed=1))


@pytest.mark.parametrize("surface", LARGE, ids=name)
def test_larger_boards(surface):
    board = board_of(surface)
    loop = surface.check(kt.solve(board, closed=True), closed=True)
    assert loop.closed and kt.verify(loop.grid, board) == kt.verify(loop.path, board) == loop
    assert loop[0] in loop and loop.index(loop[5]) == 5 == loop.grid[loop[5]] - 1
    assert pickle.loads(pickle.dumps(loop)) == copy.deepcopy(loop) == loop
    start, end = loop[7], loop[8]
    for method in "auto", "heuristic", "random":
        surface.check(kt.solve(board, start=start, end=end, method=method), start, end)
    clues = {step: loop[step - 1] for step in range(2, len(loop), 4)}
    surface.check(kt.solve(board_of(surface, clues=clues)), clues=clues)
    assert kt.count(board, limit=500) == 500
    for ordered in True, False:
        listed = list(itertools.islice(kt.tours(board, closed=True, ordered=ordered), 50))
        assert len({tuple(surface.check(tour, closed=True)) for tour in listed}) == 50


@pytest.mark.parametrize("surface", LARGE, ids=name)
def test_warnsdorffs_rule_is_the_rule_of_least_accessibility(surface):
    board, order = board_of(surface), surface.offsets
    by_rule = kt.solve(board, method=lambda walk, square: walk.accessibility(square), order=order)
    assert surface.check(by_rule) == kt.solve(board, method="heuristic", ties="order", order=order)
    (row,) = kt.compare([board], "warnsdorff", trials=20)
    assert row.solved > 5 and row.trials == 20


@pytest.mark.parametrize("surface", sample(LARGE[:-3], 3) + LARGE[-2:], ids=name)
def test_puzzles(surface):
    puzzle = kt.puzzle(board_of(surface), seed=1)
    assert puzzle == board_of(surface, clues=puzzle.clues) and len(puzzle.clues) < len(
        surface.squares
    )
    assert kt.grade(puzzle) == "medium" and kt.count(puzzle) == 1
    surface.check(kt.solve(puzzle), clues=puzzle.clues)


@pytest.mark.parametrize(
    "surface",
    [
        Surface(201, 203, wrap="torus"),
        Surface(200, 200, wrap="mobius"),
        Surface(5, 4001, wrap="cylinder"),
        Surface(201, 201, KING),
        Surface(30, 30, layers=30),
        Surface(21, 21, GNU, "klein", 21),
    ],
    ids=name,
)
def test_large_loops(surface):
    surface.check(kt.solve(board_of(surface), closed=True), closed=True)


@pytest.mark.parametrize(
    ("options", "asked", "reason"),
    [
        ({"rows": 3, "layers": 5, "leaper": (0, 1)}, {"closed": True}, "23 and 22 squares"),
        ({"rows": 8, "wrap": "torus"}, {"start": "a1", "end": "b2"}, "different colours"),
        ({"rows": 4, "cols": 500, "wrap": "cylinder"}, {"closed": True}, "4 rows"),
        ({"rows": 4, "cols": 501, "wrap": "mobius"}, {"start": (1, 0)}, "4 rows"),
        ({"rows": 3, "layers": 3}, {}, r"\(layer 1, row 1, col 1\) is cut off"),
        ({"rows": 8, "leaper": [(1, 1), (1, 3)]}, {}, "keeps to one colour"),
        ({"rows": 6, "leaper": (0, 6), "wrap": "torus"}, {}, "cannot reach it from any square"),
    ],
)
def test_reasons(options, asked, reason):
    with pytest.raises(kt.NoTourError, match=reason):
        kt.solve(kt.Board(**options), **asked)


def test_pieces_are_spelt_in_many_ways():
    gnu = kt.Board(8, leaper="gnu")
    assert gnu.leaper == gnu.leaps == ((1, 2), (1, 3)) and kt.Board(8).leaps == ((1, 2),)
    for spelling in "3,1+2,1", " Knight + camel ", ["camel", (2, 1)], np.array(GNU), "gnu+1,2":
        assert kt.Board(8, leaper=spelling) == gnu
    for spelling in [(1, 2)], "1,2+2,1", "+1,+2", iter((2, 1)):
        assert kt.Board(8, leaper=spelling) == kt.Board(8)
    assert kt.Board(8, leaper="fiveleaper").leaps == ((0, 5), (3, 4))
    assert repr(kt.Board(2, 3, wrap="Möbius", layers=4)) == "Board(2, 3, wrap='mobius', layers=4)"
    assert len({kt.Board(8, wrap=wrap, layers=n) for wrap in WRAPS for n in (None, 1, 2)}) == 15


BOX, TORUS = kt.Board(4, layers=4), kt.Board(6, wrap="torus")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: kt.Board(8, leaper=[]), "cannot move"),
        (lambda: kt.Board(8, leaper=[(1, 2), (0, 0)]), "not both 0"),
        (lambda: kt.Board(8, leaper="1,2+"), "two lengths"),
        (lambda: kt.Board(8, leaper=[(0, n) for n in range(1, 34)]), "limit of 32"),
        (lambda: kt.Board(8, layers=0), "layers must be at least 1"),
        (lambda: kt.Board(8, layers=2.5), "layers must be a whole number"),
        (lambda: kt.Board(8, wrap="sphere"), "unknown wrap 'sphere'"),
        (lambda: kt.Board(10**5, wrap="torus"), "limit of 100,000,000 squares for a torus"),
        (lambda: kt.Board(1000, layers=1000), "limit of 100,000,000 squares for a box"),
        (lambda: kt.solve(kt.Board(9, layers=9, leaper="gnu+zebra")), "limit of 63 moves"),
        (lambda: kt.solve(BOX, start="a1"), "a layer, a row and a column"),
        (lambda: kt.solve(BOX, start=(0, 4, 0)), "outside the 4x4x4 box"),
        (lambda: kt.solve(BOX, method="blocks"), "blocks is for a flat board"),
        (lambda: kt.solve(BOX, method="dfs", order="wirth"), "wirth is not for a box"),
        (lambda: kt.solve(TORUS, method="heuristic", ties="squirrel-cull"), "squirrel-cull"),
        (lambda: kt.solve(TORUS, symmetry="half-turn"), "symmetry is not for a torus"),
        (lambda: kt.count(kt.Board(3, leaper="king"), distinct=True), "distinct is not for"),
        (lambda: kt.count(kt.Board(30, wrap="torus")), "would pass the limit"),
        (lambda: kt.solve(BOX).crossings, "no crossings"),
        (lambda: kt.verify([(0, 0), (1, 2)], BOX), "have no layer"),
        (lambda: kt.verify(kt.solve(BOX), kt.Board(16, 4)), "is no box"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(kt.InputError, match=cause):
        call()


def test_verify_names_the_first_wrong_step():
    path = kt.solve(BOX).path.copy()
    path[9] = 0, 4, 0  # which is not the first square of the next layer
    with pytest.raises(kt.InvalidTourError, match=r"\(layer 0, row 4, col 0\), is off") as caught:
        kt.verify(path, BOX)
    assert caught.value.step == 10
    seamed = kt.solve(kt.Board(5, wrap="torus"), closed=True, seed=1)
    with pytest.raises(kt.InvalidTourError, match="not a knight's move"):
        kt.verify(seamed, kt.Board(5))


def test_measures_of_a_flat_tour_hold_on_a_torus():
    flat = kt.solve(10, closed=True, method="random", seed=1)
    for options in {"wrap": "torus"}, {"wrap": "mobius"}, {"leaper": "gnu"}:
        tour = kt.verify(flat, kt.Board(10, **options))
        assert (tour.crossings, tour.turns) == (flat.crossings, flat.turns)


@pytest.mark.parametrize("wrap", WRAPS[1:])
def test_measures_do_not_depend_on_where_the_seam_is(wrap):
    surface = Surface(7, 9, [(0, 1), (1, 2)], wrap)
    tour = kt.solve(board_of(surface), closed=True, method="random", seed=2)
    moved = kt.verify([surface.land(square, (0, 4)) for square in tour], tour.board)
    assert (moved.crossings, moved.turns) == (tour.crossings, tour.turns) > (9, 9)


def test_leaps_of_two_lengths_may_go_one_way():
    ring = kt.solve(
        kt.Board(1, 7, leaper=[(0, 1), (0, 2)], wrap="cylinder"), prefix="a1 c1 d1 e1 f1 g1 b1"
    )
    assert (ring.turns, ring.crossings) == (2, 0)  # but for the step back that closes it
