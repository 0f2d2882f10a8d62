"""The portfolio: counts with a limit, steered lists, and boards that make one stall."""

import functools
import itertools
import random
import subprocess
import sys

import families
import pytest
from effort import effort
from oracle import check, every_tour, loop_of, random_puzzle

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.engine import FOUND
from knighttour._core.watch import Watch
from knighttour._engines import listing
from knighttour._engines.frontier import engines as sweeping
from knighttour._engines.registry import REGISTRY
from knighttour._model.options import Options
from knighttour._model.task import read_task
from knighttour._tour import make_tour


@functools.cache
def puzzles():
    chance, found = random.Random(1), []
    for _ in range(effort(250, 2000)):
        puzzle = random_puzzle(chance)
        shape = puzzle["rows"], puzzle["cols"]
        board = kt.Board(*shape, holes=puzzle["holes"], clues=puzzle.get("clues"))
        options = {name: puzzle.get(name) for name in ("start", "end", "closed")}
        found.append((puzzle, board, options, list(every_tour(**puzzle))))
    return found


def test_counting_up_to_a_limit():
    for puzzle, board, options, everything in puzzles():
        total = len(set(map(loop_of, everything))) if puzzle["closed"] else len(everything)
        for limit in 1, 2, 5, 17:
            assert kt.count(board, limit=limit, **options) == min(total, limit), puzzle


@pytest.mark.parametrize(
    ("size", "closed", "limit", "count"),
    [(5, False, 2000, 1728), (6, True, 9861, 9861), (12, True, 10**5, 10**5), (10**6, True, 2, 2)],
)
def test_a_limit_makes_any_board_countable(size, closed, limit, count):
    assert kt.count(size, closed=closed, limit=limit) == count


def test_steering_keeps_the_order(monkeypatch):
    """Here the listing asks the way at nearly every node."""
    make = listing.Steering.__init__

    def impatient(self, *arguments):
        make(self, *arguments)
        self.patience = self._least = 1

    monkeypatch.setattr(listing.Steering, "__init__", impatient)
    board, options = kt.Board(3, 14, clues={30: (0, 1)}), {"start": (0, 0)}
    steered = [list(kt.tours(board, **options)), list(kt.tours(3, 14, closed=True))]
    monkeypatch.undo()
    assert steered == [list(kt.tours(board, **options)), list(kt.tours(3, 14, closed=True))]
    assert len({check(t, 3, 14, closed=True) for t in steered[1]}) == kt.count(3, 14, closed=True)


@pytest.mark.parametrize(("size", "closed"), [((4, 20), False), ((3, 60), False), ((3, 60), True)])
def test_lists_of_narrow_boards_begin(size, closed):
    listed = list(itertools.islice(kt.tours(*size, closed=closed, timeout=60), 50))
    moves = kt.Board(5).moves((2, 2))

    def digits(tour):
        return [moves.index((c - a + 2, d - b + 2)) for (a, b), (c, d) in itertools.pairwise(tour)]

    keys = [digits(check(tour, *size, closed=closed)) for tour in listed]
    assert len(keys) == 50 and all(one < other for one, other in itertools.pairwise(keys))


# The seeds without a tour. CaDiCaL agrees on the clues, and a maximum flow on the holes.
HOPELESS = {families.misplaced_clue: [0, 1, 3, 5, 7, 9, 11], families.narrow_with_holes: [4]}


@pytest.mark.parametrize("family", families.FAMILIES, ids=lambda family: family.__name__)
def test_families_end_with_the_right_answer(family):
    for seed in range(12):
        board = family(random.Random(seed))
        if seed in HOPELESS.get(family, []):
            with pytest.raises(kt.NoTourError):
                kt.solve(board, timeout=60)
        else:
            tour = kt.solve(board, timeout=60)
            assert check(tour, board.rows, board.cols, board.holes, board.clues) == kt.solve(board)


def test_four_rows_fix_which_steps_are_outer():
    for start in (0, 0), (0, 1):
        tours_ = list(every_tour(4, 5, start=start))
        for step, square in itertools.product(range(2, 20), itertools.product(range(4), range(5))):
            wanted = sum(tour[step - 1] == square for tour in tours_)
            if square != start:
                assert kt.count(kt.Board(4, 5, clues={1: start, step: square})) == wanted
    with pytest.raises(kt.NoTourError, match="odd steps up to 24"):
        kt.solve(kt.Board(4, 12, clues={1: (0, 0), 11: (2, 6)}))


@pytest.mark.parametrize(
    "board",
    [
        kt.Board(3, 1000, holes=[(1, 182), (1, 250), (1, 443), (2, 740)]),
        kt.Board(64, clues={2000: "a1"}),
        kt.Board(50, clues={700: (9, 9), 701: (10, 11), 702: (12, 12), 703: (13, 14)}),
    ],
    ids=repr,
)
def test_few_constraints_take_few_nodes(board):
    check(kt.solve(board, max_nodes=3 * 10**6), board.rows, board.cols, board.holes, board.clues)


def test_a_sweep_without_room_leaves_the_board_to_others(monkeypatch):
    monkeypatch.setattr(sweeping, "_MOST_BYTES", 1)
    with pytest.raises(kt.SearchLimitError, match="node limit"):
        kt.solve(kt.Board(3, 1000, holes=[(1, 182), (1, 250), (1, 443), (2, 740)]), max_nodes=8000)


def test_clues_that_contradict_each_other_are_named():
    """Both gaps need b3, the only square between a1 and c1, or between a5 and d4 with c6 taken."""
    clues = {10: "a1", 12: "c1", 30: "a5", 32: "d4", 41: "c6", 57: "g6"}
    with pytest.raises(
        kt.NoTourError, match=r"clues 10 on a1 .*, 12 .*, 30 .* and 32 .* contradict"
    ):
        kt.solve(kt.Board(8, clues=clues))


def test_easy_puzzles_do_not_load_the_sat_solver():
    code = "import knighttour as kt, sys; kt.solve(kt.Board(8, clues={1: 'a1', 30: 'd5'}))"
    loaded = subprocess.check_output([sys.executable, "-c", code + "; print(*sys.modules)"]).split()
    assert b"knighttour._engines.portfolio" in loaded and b"knighttour._core.sat" not in loaded


@pytest.mark.slow
def test_a_count_past_its_bits_is_refused_at_once():
    for rows, longest in (3, 71_000), (4, 57_000), (5, 29_700):
        with pytest.raises(kt.InputError, match="128,000 bits"):
            kt.count(rows, longest + 200, timeout=1)
        growth = kt.count(rows, 36).bit_length() - kt.count(rows, 16).bit_length()
        assert growth / 20 * longest < 128_000 * 1.03


@pytest.mark.parametrize(
    ("side", "count", "leaper"),
    [(26, 140, (1, 2)), (48, 12, (1, 2)), (14, 24, (1, 4)), (30, 9, (2, 3))],
)
def test_rerouting_alone_solves_larger_puzzles(side, count, leaper):
    board = families.cut_from_a_tour(random.Random(side), side, count, leaper)
    (entry,) = (entry for entry in REGISTRY if entry.name == "reroute")
    engine = entry.start(read_task(shape_of(board), None, None, False), Options("auto"))
    assert engine.advance(Watch(), 3 * 10**6) == FOUND
    tour = make_tour(board, engine.route, Watch().stats())
    check(tour, side, side, clues=board.clues, leaper=leaper)
