"""`ordered=False` gives the same tours, numbered the same, in an order of its own."""

import itertools
import random
from collections import Counter

import pytest
from effort import effort
from geometry import symmetric_board, symmetries
from oracle import check, loop_of, random_puzzle, squares_of

import knighttour as kt

MOST = 3000
PIECES = [(1, 2), (0, 1)]


def listed(board, most=MOST, **options):
    return [tuple(tour) for tour in itertools.islice(kt.tours(board, **options), most)]


def is_the_same(board, **options):
    """False if there are too many to tell."""
    quick = listed(board, ordered=False, **options)
    assert len(set(quick)) == len(quick)
    if len(quick) < MOST:
        assert sorted(quick) == sorted(listed(board, **options)), (board, options)
    return 0 < len(quick) < MOST


@pytest.mark.parametrize("leaper", [(1, 2), (0, 1), (2, 3)])
def test_small_puzzles(leaper):
    chance, compared = random.Random(2), 0
    for _ in range(effort(200, 2000)):
        puzzle = random_puzzle(chance, leaper)
        ask = {key: puzzle.pop(key) for key in ("start", "end", "closed") if key in puzzle}
        compared += is_the_same(kt.Board(**puzzle, leaper=leaper), **ask)
    assert compared > 50


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "mirror"])
def test_every_way_to_be_symmetric(symmetry):
    chance, compared = random.Random(symmetry), Counter()
    for _ in range(effort(400, 6000)):
        shape = symmetric_board(chance)
        if chance.random() < 0.4:
            rows, cols = chance.choices(range(2, 7), k=2)
            shape = {"rows": rows, "cols": cols, "holes": [], "leaper": chance.choice(PIECES)}
        squares = squares_of(shape["rows"], shape["cols"], shape["holes"])
        ask = {end: chance.choice(squares) for end in ("start", "end") if chance.random() < 0.2}
        ask["closed"] = chance.random() < 0.5
        compared[ask["closed"]] += is_the_same(kt.Board(**shape), symmetry=symmetry, **ask)
    assert min(compared.values()) >= 5, compared


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((9, 9), {"start": (4, 4)}),
        ((12, 12), {"closed": True}),
        ((3, 60), {"closed": True}),
        ((4, 30), {"start": (0, 3)}),
        ((40, 41), {"start": (3, 3), "end": (20, 21)}),
        ((10, 10), {"closed": True, "symmetry": "quarter-turn"}),
        ((14, 14), {"closed": True, "symmetry": "half-turn"}),
        ((22, 22), {"closed": True, "symmetry": "quarter-turn"}),
        ((13, 13), {"symmetry": "half-turn"}),
        ((10, 15), {"closed": True, "symmetry": "mirror"}),
    ],
)
def test_larger_boards(size, options):
    tours = list(itertools.islice(kt.tours(*size, ordered=False, **options), 300))
    asked = {key: value for key, value in options.items() if key != "symmetry"}
    assert len({tuple(check(tour, *size, **asked)) for tour in tours}) == 300
    if symmetry := options.get("symmetry"):
        assert all(symmetry in symmetries(list(tour), *size) for tour in tours[::30])


def test_many_prefixes_make_up_the_count():
    """A corridor of 80 squares leaves the last 63 a few endings after each prefix."""
    board = kt.Board(2, 40, leaper=(0, 1))
    for ask in {"start": (0, 0)}, {"start": (1, 20)}, {"symmetry": "half-turn"}:
        assert is_the_same(board, **ask)


def test_the_loops_of_6x6():
    loops = [check(tour, 6, 6, closed=True) for tour in kt.tours(6, closed=True, ordered=False)]
    assert len({loop_of(tuple(tour)) for tour in loops}) == len(loops) == 9862


@pytest.mark.parametrize("ordered", [True, False])
def test_a_tour_that_is_held_in_any_way_stays_as_it_was(ordered):
    wanted, held = list(kt.tours(5, start=(0, 0), ordered=ordered)), []
    holds = [lambda t: t, iter, lambda t: t.path, lambda t: t.grid, lambda t: t.stats.nodes, len]
    chance = random.Random(1)
    for tour, same in zip(kt.tours(5, start=(0, 0), ordered=ordered), wanted, strict=True):
        hold = chance.choice(holds)
        held.append((hold(tour), hold(same)))
    for ours, theirs in held:
        if hasattr(ours, "tolist"):
            assert ours.tolist() == theirs.tolist()
        else:
            assert ours == theirs if type(ours) is int else list(ours) == list(theirs)
