"""Move orders, tie-breaks, the rule without backtracking, and compare."""

import itertools
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MOVES, check, every_tour, is_jump, warnsdorff

import knighttour as kt

orders = st.permutations(MOVES)


@settings(max_examples=effort(30, 100))
@given(orders, st.sampled_from([(3, 4), (3, 7), (4, 5)]))
def test_searches_and_lists_follow_the_order(order, size):
    wanted = list(itertools.islice(every_tour(*size, start=(0, 0), order=order), 5))
    listed = itertools.islice(kt.tours(*size, start=(0, 0), order=order), 5)
    assert [tuple(check(tour, *size)) for tour in listed] == wanted
    for method in "dfs", "pruned":
        assert tuple(kt.solve(*size, method=method, order=order)) == wanted[0]


@given(orders, st.sampled_from(["order", "edge", "pohl", "array"]), st.integers(0, 99))
def test_ties_follow_their_definitions(order, ties, seed):
    chance = random.Random(seed)
    rows, cols = chance.choice([(3, 7), (4, 5), (5, 5), (3, 8)])
    if ties == "array":
        ties = [[chance.choice([-1.5, 0, 2e30]) for _ in range(cols)] for _ in range(rows)]
    path, nodes = warnsdorff(rows, cols, (0, 0), ties, order=order)
    options = {"ties": ties, "order": order}
    tour = check(kt.solve(rows, cols, method="heuristic", **options), rows, cols)
    assert (list(tour), tour.stats.nodes) == (path, nodes)
    assert kt.solve(rows, cols, start=(0, 0), end=path[-1], method="heuristic", **options) == tour
    slow, once = kt.compare([(rows, cols)], ["heuristic", "warnsdorff"], **options)
    assert (slow.nodes, once.solved) == (nodes, nodes == rows * cols)


def test_squirrel_and_cull_fail_only_on_74():
    rows = kt.compare(range(5, 401), "warnsdorff", ties="squirrel-cull")
    assert [row.rows for row in rows if not row.solved] == [74]
    for side in 8, 21, 45:
        tour = check(kt.solve(side, method="warnsdorff", ties="squirrel-cull"), side, side)
        assert kt.solve(side, end=tour.end, method="heuristic", ties="squirrel-cull") == tour


def test_a_stuck_run_hands_back_its_path():
    with pytest.raises(kt.SearchLimitError, match="dead end") as error:
        kt.solve(8, method="warnsdorff", ties="pohl")
    path = list(map(tuple, pickle.loads(pickle.dumps(error.value)).path.tolist()))
    assert error.value.stats[:3] == ("warnsdorff", len(set(path)), 0) and len(path) < 64
    assert path[0] == (0, 0) and all(is_jump(*move) for move in itertools.pairwise(path))
    assert set(kt.Board(8).moves(path[-1])) <= set(path)
    with pytest.raises(kt.SearchLimitError) as error:
        kt.solve(kt.Board(20, holes=["a1", "b1"]), max_nodes=5)
    assert error.value.path is None


@pytest.mark.parametrize(("side", "rate"), [(5, 0.4), (6, 0.97179), (7, 0.40038), (8, 0.97907)])
def test_knuths_success_rates(side, rate):
    """As in The Art of Computer Programming, pre-fascicle 8a."""
    # A margin of holes takes the board past one word, to the other engine.
    margin = [(row, col) for row in range(side) for col in range(side, 14)]
    for board in side, kt.Board(side, 14, holes=margin):
        rows = kt.compare([board], "warnsdorff", starts="all", trials=3000)
        assert np.mean([row.solved for row in rows]) / 3000 == pytest.approx(rate, abs=0.003)


def test_ganzfrieds_success_rate():
    (row,) = kt.compare([100], "warnsdorff", trials=2000)
    assert (row.status, row.ties) == ("gave up", "random") and 0.31 < row.solved / 2000 < 0.39


@pytest.mark.parametrize("method", ["heuristic", "warnsdorff"])
@pytest.mark.parametrize("max_nodes", [50, 2000])
def test_a_row_sums_the_runs_of_its_seeds(method, max_nodes):
    stats, options = [], {"ties": "random", "max_nodes": max_nodes}
    for seed in range(7, 207):
        try:
            stats.append((*check(kt.solve(9, method=method, seed=seed, **options), 9, 9).stats, 1))
        except kt.SearchLimitError as error:
            stats.append((*error.stats, 0))
    (row,) = kt.compare(9, method, trials=200, seed=7, **options)
    _, nodes, backtracks, _, solved = zip(*stats, strict=True)
    assert (row.nodes, row.backtracks, row.solved) == (sum(nodes), sum(backtracks), sum(solved))


def test_rows_for_what_applies():
    rows = kt.compare(
        [5, (5, 6)], ["dfs", "heuristic"], starts=[(0, 0), "c3"], ties=["order", "squirrel-cull"]
    )
    assert " ".join(rows[0]._fields) == (
        "rows cols start method status nodes backtracks seconds ties trials solved estimated_nodes"
    )
    assert [(row.cols, row.start, row.ties) for row in rows] == [
        *[(5, (0, 0), ties) for ties in (None, "order", "squirrel-cull")],
        *[(5, (2, 2), ties) for ties in (None, "order")],
        *[(6, start, ties) for start in ((0, 0), (2, 2)) for ties in (None, "order")],
    ]


@pytest.mark.parametrize(
    ("size", "start", "order"),
    [
        (6, (0, 0), None),
        (7, (0, 0), None),
        (6, (2, 1), "wirth"),
        (7, (0, 0), "wirth"),
        (5, (0, 1), None),
    ],
)
def test_estimates_are_near_the_truth(size, start, order):
    options = {"starts": [start], "order": order, "timeout": 60}
    (guess,) = kt.compare(size, "dfs", max_nodes=10, estimate=True, **options)
    (truth,) = kt.compare(size, "dfs", **options)
    assert truth.status != "gave up" and truth.estimated_nodes is None
    assert 1 / 1.5 < guess.estimated_nodes / truth.nodes < 1.5


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"order": MOVES[:7]}, "7 moves, not 8; it lacks (-2, 1)"),
        ({"order": [*MOVES[:7], MOVES[0]]}, "repeats the move (-1, 2)"),
        ({"order": [*MOVES[:7], (1, 1)]}, "(1, 1) is not a knight's move"),
        ({"order": "knuth"}, "must be wirth, or eight moves"),
        ({"order": 5}, "must be wirth, or eight moves"),
        ({"order": "wirth", "method": "auto"}, "auto takes no order"),
        ({"ties": np.zeros((6, 5))}, "shape (6, 5), but the board is 6x6"),
        ({"ties": np.full((6, 6), np.nan)}, "NaN"),
        ({"ties": [["a"] * 6] * 6}, "must hold numbers"),
        ({"ties": "pohl", "method": "dfs"}, "not for dfs"),
        ({"ties": "squirrel-cull", "start": (1, 1)}, "from 0,0"),
        ({"ties": "squirrel-cull", "order": "wirth"}, "no other order"),
        ({"method": "warnsdorff", "closed": True}, "cannot take closed"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(kt.InputError) as error:
        kt.solve(6, **{"method": "heuristic", **options})
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("size", "method", "trials"),
    [(8, "warnsdorff", 20_000), (9, "warnsdorff", 40), (9, "heuristic", 40), (6, "random", 3)],
)
def test_a_row_for_each_trial(size, method, trials):
    options = {"starts": [(0, 0), (2, 2)], "trials": trials, "seed": 5, "max_nodes": 9999}
    each = kt.compare(size, method, each=True, **options)
    for place, row in enumerate(kt.compare(size, method, **options)):
        own = each[place * trials : (place + 1) * trials]
        assert {(r.start, r.trials, r.solved == (r.status == "solved")) for r in own} == {
            (row.start, 1, True)
        }
        assert (sum(r.nodes for r in own), sum(r.solved for r in own)) == (row.nodes, row.solved)


def test_comparing_closed_tours_and_rules():
    calls = []

    def outermost(walk, square):
        calls.append(square)
        return walk.accessibility(square), -abs(square[0] - 2) - abs(square[1] - 2.5)

    methods = ["dfs", "pruned", "heuristic", outermost]
    rows = kt.compare([(3, 10), (3, 5)], methods, closed=True, timeout=60)
    assert [row.method for row in rows[:4]] == ["dfs", "pruned", "heuristic", "outermost"]
    assert [row.status for row in rows] == ["solved"] * 4 + ["no tour"] * 4
    for method, row in zip(methods, rows, strict=False):
        tour = check(kt.solve(3, 10, closed=True, method=method), 3, 10, closed=True)
        assert row.nodes == tour.stats.nodes
    calls.clear()
    (row,) = kt.compare(8, "warnsdorff", ties=outermost)
    assert (row.ties, row.nodes, len(calls)) == ("outermost", 64, 168)  # once for each edge


def test_the_default_start_gives_way():
    boards = [kt.Board(6, holes=[(0, 0), (0, 1)]), kt.Board(6, clues={1: (2, 3)})]
    assert [row.start for row in kt.compare(boards, "pruned")] == [(0, 2), (2, 3)]


@pytest.mark.parametrize("method", ["dfs", "pruned", "heuristic", "warnsdorff", "auto", "random"])
def test_no_row_carries_the_loading_of_code(method):
    code = f"""if 1:
        import sys, knighttour as kt
        from knighttour._engines.experiments import trials
        run, loaded = trials._run, []
        def watched(*arguments):
            before, status = len(sys.modules), run(*arguments)
            loaded.append(len(sys.modules) - before)
            return status
        trials._run = watched
        kt.compare(20, {method!r}, max_nodes=10**5)
        print(*loaded)"""
    rehearsal, timed = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    assert rehearsal > 0 == timed
