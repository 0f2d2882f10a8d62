"""Symmetric tours and distinct counts, against brute force and the published figures."""

import itertools
import random
from collections import Counter

import geometry
import numpy as np
import pytest
from effort import effort, slow
from families import symmetric_shape
from hypothesis import given
from hypothesis import strategies as st
from oracle import check, every_tour, known, leaps, loop_of, squares_of

import knighttour as kt
from knighttour._core.watch import Watch
from knighttour._engines import registry as engines
from knighttour._engines.prefixes import finish
from knighttour._model.shape import Shape
from knighttour._model.task import read_task
from knighttour._proofs.symmetry import read_symmetry, ways_of

NAMES = ["half-turn", "quarter-turn", "mirror"]


def check_symmetric(tour, symmetry, *board, **asked):
    path = list(check(tour, *board, **asked))
    assert symmetry in geometry.symmetries(path, tour.rows, tour.cols, tour.board.leaper)
    return tuple(path)


def agrees_with_brute_force(shape, chance):
    """Returns how many symmetric tours there were."""
    rows, cols, leaper = shape["rows"], shape["cols"], shape["leaper"]
    board, squares, total = kt.Board(**shape), squares_of(rows, cols, shape["holes"]), 0
    paths = {p: geometry.symmetries(p, rows, cols, leaper) for p in every_tour(**shape)}
    for symmetry, closed in itertools.product([*NAMES, None], [False, True]):
        wanted = [path for path, its in paths.items() if symmetry in its or symmetry is None]
        wanted = [p for p in wanted if not closed or len(geometry.moves_of(p, leaper)) == len(p)]
        asked = {"closed": closed, "symmetry": symmetry}
        classes = geometry.distinct(wanted, rows, cols, closed, leaper)
        assert kt.count(board, distinct=True, **asked) == classes
        assert kt.count(board, distinct=True, limit=2, **asked) == min(classes, 2)
        model = chance.choice(wanted or [squares])
        start, end = model[0], model[-1] if chance.random() < 0.7 else chance.choice(squares)
        for ends in [{}, {"start": start}, {"end": end}, {"start": start, "end": end}] * bool(
            symmetry
        ):
            fits = [
                p
                for p in wanted
                if (ends.get("start", p[0]), ends.get("end", p[-1])) == (p[0], p[-1])
            ]
            listed = [
                check_symmetric(t, symmetry, **shape, **ends, closed=closed)
                for t in kt.tours(board, **ends, **asked)
            ]
            if closed:
                assert sorted(map(hash, map(loop_of, listed))) == sorted(
                    map(hash, set(map(loop_of, fits)))
                )
            else:
                assert listed == fits
            assert kt.count(board, **ends, **asked) == len(listed)
            assert kt.count(board, limit=3, **ends, **asked) == min(len(listed), 3)
            if fits:
                assert tuple(kt.solve(board, seed=chance.randrange(9), **ends, **asked)) in fits
            else:
                with pytest.raises(kt.NoTourError):
                    kt.solve(board, **ends, **asked)
            total += len(fits)
    return total


@pytest.mark.parametrize("seed", range(effort(1, 2)))
def test_small_boards_agree_with_brute_force(seed):
    chance = random.Random(seed)
    shapes = (geometry.symmetric_board(chance) for _ in range(effort(30, 150)))
    squares = [s for s in shapes if len(s["holes"]) < s["rows"] * s["cols"]]
    assert sum(agrees_with_brute_force(shape, chance) > 0 for shape in squares) > effort(6, 20)


@pytest.mark.parametrize(
    ("rows", "cols", "holes", "leaper"),
    [
        (3, 3, [(1, 1)], (1, 2)),
        (3, 4, [], (1, 2)),
        (3, 7, [], (1, 2)),
        slow(4, 5, [], (1, 2)),
        (4, 4, [], (0, 1)),
        (3, 4, [], (0, 1)),
        (3, 5, [], (0, 1)),
        (2, 2, [], (0, 1)),
        (1, 6, [], (0, 1)),
        (3, 5, [(row, col) for row in range(3) for col in (0, 4)] + [(1, 2)], (1, 2)),
    ],
)
def test_chosen_boards_agree_with_brute_force(rows, cols, holes, leaper):
    shape = {"rows": rows, "cols": cols, "holes": holes, "leaper": leaper}
    assert agrees_with_brute_force(shape, random.Random(0))


@pytest.mark.parametrize(("kind", "size", "number"), known("symmetric"))
def test_published_counts(kind, size, number):
    if kind in NAMES:
        assert kt.count(size, closed=True, symmetry=kind) == int(number)
    else:
        assert kt.count(size, closed=kind == "distinct-closed", distinct=True) == int(number)


@pytest.mark.parametrize("symmetry", NAMES)
@pytest.mark.parametrize("size", [(6, 6), (5, 6), (3, 10), (5, 5), (3, 12)])
def test_lists_are_the_plain_lists_filtered(size, symmetry):
    order = leaps((1, 2))[::-1]
    for asked in {"closed": True}, {"start": (0, 0), "order": order}:
        if size != (6, 6) or "closed" in asked:
            plain = [tour for tour in kt.tours(size, **asked) if symmetry in tour.symmetries]
            listed = list(kt.tours(size, symmetry=symmetry, **asked))
            assert listed == plain
            assert all(check_symmetric(tour, symmetry, *size) for tour in listed)


@given(
    st.integers(3, 30), st.integers(3, 30), st.sampled_from(NAMES), st.booleans(), st.integers(0, 9)
)
def test_any_rectangle_is_decided(rows, cols, symmetry, closed, seed):
    cols = rows if symmetry == "quarter-turn" else cols
    try:
        tour = kt.solve(rows, cols, closed=closed, symmetry=symmetry, seed=seed, timeout=30)
    except kt.NoTourError as error:
        assert min(rows, cols) < 6 or "complete search" not in error.reason
    else:
        check_symmetric(tour, symmetry, rows, cols, closed=closed)


@pytest.mark.parametrize(
    ("size", "symmetry", "holes"),
    [
        ((100, 100), "half-turn", []),
        ((102, 102), "quarter-turn", []),
        ((102, 99), "mirror", []),
        ((99, 99), "half-turn", []),
        ((3, 400), "half-turn", []),
        ((45, 45), "quarter-turn", [(22, 22)]),
        ((40, 40), "half-turn", list(itertools.product(range(12, 28), repeat=2))),
    ],
)
def test_large_boards(size, symmetry, holes):
    tour = kt.solve(kt.Board(size, holes=holes), symmetry=symmetry, timeout=60)
    check_symmetric(tour, symmetry, *size, holes)


@pytest.mark.parametrize(("size", "symmetry"), [(16, "half-turn"), (18, "quarter-turn")])
def test_a_list_does_not_stall(size, symmetry):
    loops = itertools.islice(kt.tours(size, closed=True, symmetry=symmetry, timeout=60), 200)
    assert len({check_symmetric(tour, symmetry, size, size) for tour in loops}) == 200


@pytest.mark.parametrize(
    ("board", "asked", "words"),
    [
        (8, {"symmetry": "quarter-turn", "closed": True}, "n = 2 mod 4"),
        (10**8, {"symmetry": "quarter-turn"}, "n = 2 mod 4.*two ends"),
        ((6, 8), {"symmetry": "quarter-turn"}, "only if it is square"),
        (8, {"symmetry": "mirror", "closed": True}, "32 moves keep the colour"),
        (
            (8, 7),
            {"symmetry": "mirror", "closed": True},
            "top to bottom.*Left to right.*two squares",
        ),
        (7, {"symmetry": "mirror"}, "just the middle square"),
        (7, {"symmetry": "half-turn", "start": "a1", "end": "c1"}, "takes a1 .* to g7"),
        (kt.Board(8, holes=["a1", "b1"]), {"symmetry": "half-turn"}, "takes g8 .* to no square"),
    ],
)
def test_theorems_give_their_reason(board, asked, words):
    with pytest.raises(kt.NoTourError, match=words):
        kt.solve(board, **asked)
    assert kt.count(board, **asked) == 0 and not list(kt.tours(board, **asked))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: kt.solve(6, symmetry="round"), "unknown symmetry"),
        (lambda: kt.tours(6, symmetry=["mirror"]), "unknown symmetry"),
        (lambda: kt.solve(6, symmetry="half-turn", method="dfs"), "dfs cannot keep to a symmetry"),
        (lambda: kt.solve(kt.Board(6, clues={5: "a1"}), symmetry="mirror"), "symmetry.*clues"),
        (lambda: kt.solve(10**6, symmetry="half-turn"), "limit"),
        (lambda: kt.count(100, symmetry="half-turn"), "limit"),
        (lambda: kt.count(14, symmetry="half-turn", max_memory=10**9), "budget|limit"),
        (lambda: kt.count(3, 10_000, distinct=True), "limit of 20,000"),
        (lambda: kt.count(5, distinct=True, start="a1"), "distinct.*start"),
        (lambda: kt.count(5, distinct="yes"), "distinct must be"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(kt.InputError, match=words) as caught:
        call()
    assert caught.type is kt.InputError  # the command's exit codes go by the exact type


def use_only(name, monkeypatch):
    alone = [e for e in engines.REGISTRY if e.name == name or not e.pace]
    monkeypatch.setitem(engines._BY_METHOD, "auto", [e for e in alone if "auto" in e.methods])


@pytest.mark.parametrize("name", ["symmetric", "frontier"])
def test_each_engine_alone(monkeypatch, name):
    use_only(name, monkeypatch)
    chance, decided = random.Random(name), Counter()
    for size, symmetry, closed in itertools.product(squares_of(7, 13), NAMES, [False, True]):
        if min(size) > 2 and max(size) < (13 if name == "symmetric" else 8):
            asked = {"symmetry": symmetry, "closed": closed, "start": chance.choice([None, (0, 2)])}
            try:
                tour = kt.solve(size, **asked)
            except kt.NoTourError as error:
                decided["none"] += "complete search" in error.reason
                assert kt.count(size, **asked) == 0
            else:
                decided[tour.stats.method] += 1
                check_symmetric(tour, symmetry, *size, closed=closed, start=asked["start"])
    assert set(decided) == {name, "none"} and min(decided.values()) > 2


@pytest.mark.parametrize("engine", ["symmetric", "frontier"])
@pytest.mark.parametrize("end", [None, (1, 2)])
@pytest.mark.parametrize(
    ("size", "name"), [((6, 7), "half-turn"), ((6, 7), "mirror"), ((6, 6), "quarter-turn")]
)
def test_which_beginnings_can_be_finished(monkeypatch, size, name, end, engine):
    """A list that stalls asks this, and would lose tours to a wrong answer."""
    chance, answers = random.Random(0), Counter()
    listed = [list(check(t, *size)) for t in kt.tours(size, symmetry=name, start=(0, 0), end=end)]
    ways = ways_of(read_symmetry(read_task(Shape(*size), (0, 0), end, False), name))
    use_only(engine, monkeypatch)
    for _ in range(60):
        path = chance.choice(listed)[: chance.randint(1, 30)]
        onward = [square for square in kt.Board(size).moves(path[-1]) if square not in path]
        path += [chance.choice(onward)]
        found = [tour for way in ways if (tour := finish(way, path, Watch()))]
        assert bool(found) == any(tour[: len(path)] == path for tour in listed)
        assert all(tour in listed and tour[: len(path)] == path for tour in found)
        answers[bool(found)] += 1
    assert answers[True] > 5 < answers[False]


def test_thin_rings_agree_with_the_count():
    """Their tours often cannot twist, which the search must see from the strong components."""
    chance, searched = random.Random(1), 0
    for _ in range(effort(150, 1500)):
        side, symmetry = (
            chance.randint(9, 17),
            chance.choice(["half-turn", "mirror", "quarter-turn"]),
        )
        down, across = np.abs(np.indices((side, side)) - (side - 1) / 2)
        radius = np.hypot(down, across) if chance.random() < 0.5 else down + across
        holes = (radius > side / 2) | (radius < side / 2 - chance.uniform(2.4, 3.6))
        holes[chance.randrange(side), chance.randrange(side)] = True
        holes |= np.rot90(holes) & (symmetry == "quarter-turn")
        holes |= holes[::-1] if symmetry == "mirror" else holes[::-1, ::-1]
        board = kt.Board(side, holes=holes)
        try:
            tour = kt.solve(board, symmetry=symmetry, closed=True)
        except kt.NoTourError as error:
            searched += "complete search" in error.reason
            assert kt.count(board, symmetry=symmetry, closed=True) == 0
        else:
            check(tour, side, side, board.holes, closed=True)
            assert symmetry in geometry.symmetries(list(tour), side, side)
    assert searched > 3


@pytest.mark.parametrize(
    ("seed", "has_tour"), [(267, True), (530, False), (822, False), (949, False)]
)
def test_shapes_whose_loops_are_hard_to_twist_into_one(seed, has_tour):
    board, symmetry = symmetric_shape(random.Random(seed))
    if has_tour:
        tour = check(kt.solve(board, symmetry=symmetry), board.rows, board.cols, board.holes)
        assert symmetry in geometry.symmetries(list(tour), board.rows, board.cols)
    else:
        with pytest.raises(kt.NoTourError):
            kt.solve(board, symmetry=symmetry, max_nodes=10**5)
