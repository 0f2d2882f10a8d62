"""dfs, pruned and heuristic."""

import json
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import MOVES, check, every_tour, known, random_puzzle, squares_of, warnsdorff

import knighttour as kt


@pytest.mark.parametrize("entry", known("searches"), ids=lambda entry: "-".join(entry[:5]))
def test_textbook_tours_and_node_counts(entry):
    method, (rows, cols, row, col), nodes, moves = entry[0], map(int, entry[1:5]), *entry[5:]
    if moves == "-":
        (result,) = kt.compare(
            [(rows, cols)], method, starts=[(row, col)], ties="order", timeout=60
        )
        assert (result.status, result.nodes, result.backtracks) == ("no tour", *[int(nodes)] * 2)
        return
    tour = check(kt.solve(rows, cols, start=(row, col), method=method, ties="order"), rows, cols)
    path = [(row, col)]
    for move in moves:
        path.append((path[-1][0] + MOVES[int(move)][0], path[-1][1] + MOVES[int(move)][1]))
    assert list(tour) == path
    assert tour.stats.method == method
    assert tour.stats.backtracks == tour.stats.nodes - rows * cols
    assert nodes == "-" or tour.stats.nodes == int(nodes)
    if method == "dfs":
        assert kt.solve(rows, cols, method="pruned") == tour


@pytest.mark.parametrize("ties", ["edge", "order"])
def test_heuristic_follows_its_definition(ties):
    cases = [(n, m, (0, 0), ()) for n in range(6, 14) for m in (8, 9, 10)]
    cases += [(5, 5, s, ()) for s in squares_of(5, 5)[::2]] + [
        (3, 7, (0, 0), ()),
        (3, 10, (1, 0), ()),
    ]
    cases += [(5, 6, (4, 4), [(0, 0), (0, 1)]), (3, 9, (0, 2), [(0, 0)])]
    for rows, cols, start, holes in cases:
        path, nodes = warnsdorff(rows, cols, start, ties, holes)
        board = kt.Board(rows, cols, holes=holes)
        (result,) = kt.compare(board, "heuristic", starts=[start], ties=ties, timeout=60)
        assert (result.nodes, result.status) == (nodes, "solved" if path else "no tour")
        if path:
            tour = kt.solve(board, start=start, method="heuristic", ties=ties)
            assert list(check(tour, rows, cols, holes)) == path


def test_dfs_and_pruned_find_the_first_tour_in_move_order():
    chance, solved = random.Random(1), 0
    for _ in range(1500):
        puzzle = random_puzzle(chance)
        if (first := next(every_tour(**puzzle), None)) is None:
            continue
        board = kt.Board(
            puzzle["rows"], puzzle["cols"], holes=puzzle["holes"], clues=puzzle.get("clues")
        )
        options = {name: puzzle.get(name) for name in ("start", "end", "closed")}
        for method in "dfs", "pruned":
            assert tuple(kt.solve(board, method=method, **options)) == first, puzzle
        solved += 1
    assert solved > 500


@pytest.mark.parametrize("method", ["pruned", "heuristic"])
@pytest.mark.parametrize(
    "size", [(7, 9), (8, 8), (5, 13), (6, 11), (9, 14), (8, 16), (10, 13), (30, 30)]
)
def test_sizes_around_word_boundaries(method, size):
    rows, cols = size
    far = (rows - 1, cols - 1) if (rows + cols + rows * cols) % 2 else (rows - 1, cols - 2)
    for options in {}, {"end": far}, {"closed": rows * cols % 2 == 0}:
        check(
            kt.solve(rows, cols, method=method, max_nodes=10**7, **options), rows, cols, **options
        )


def test_pruned_needs_few_nodes_from_every_start():
    tours = [check(kt.solve(8, start=s, method="pruned"), 8, 8, start=s) for s in squares_of(8, 8)]
    assert sum(tour.stats.nodes for tour in tours) == 4148


def test_depth_is_no_limit():
    check(kt.solve(1000, method="heuristic"), 1000, 1000)


@given(st.integers(1, 3000), st.sampled_from([(8, 8), (9, 9)]))
def test_max_nodes_is_exact(limit, size):
    with pytest.raises(kt.SearchLimitError, match="gave up") as error:
        kt.solve(*size, method="dfs", max_nodes=limit)
    assert error.value.stats.nodes == limit


@pytest.mark.parametrize("method", ["dfs", "pruned", "heuristic"])
@pytest.mark.parametrize("end", [None, (2, 2)])
def test_a_limit_that_just_suffices(method, end):
    tour = check(kt.solve(5, method=method, end=end), 5, 5, end=end)
    assert kt.solve(5, method=method, end=end, max_nodes=tour.stats.nodes) == tour
    with pytest.raises(kt.SearchLimitError):
        kt.solve(5, method=method, end=end, max_nodes=tour.stats.nodes - 1)


def test_timeout_and_progress():
    seen = []
    with pytest.raises(kt.SearchLimitError, match="time limit") as error:
        kt.solve(8, method="dfs", timeout=0.5, progress=seen.append)
    nodes = [stats.nodes for stats in seen]
    assert nodes and nodes == sorted(set(nodes)) and nodes[-1] <= error.value.stats.nodes


def test_an_error_in_progress_stops_the_search():
    with pytest.raises(ZeroDivisionError):
        kt.solve(8, method="dfs", progress=lambda stats: 1 / 0)


@pytest.mark.parametrize("ties", ["edge", "random"])
def test_seeds_pick_different_tours(ties):
    def solve(seed):
        return check(kt.solve(8, method="heuristic", ties=ties, seed=seed, max_nodes=10**8), 8, 8)

    assert len({solve(seed) for seed in range(8)}) == 8
    assert solve(3) == solve(3)


FINGERPRINT = """
import hashlib, json, knighttour as kt
from knighttour._core.watch import cpu_variant
tours = [
    kt.solve(6, method="dfs"), kt.solve(8, start=(3, 2), method="heuristic", ties="order"),
    kt.solve(40, method="heuristic"), kt.solve(9, method="heuristic", ties="random", seed=5),
    kt.solve(101, 77, start=(50, 30), end=(3, 61), seed=1), kt.solve(3, 200, closed=True),
    kt.solve(kt.Board(12, holes=["a1", "b1"], clues={40: "e4"})),
]
digest = hashlib.sha256()
for tour in tours:
    digest.update(repr((tour.grid.tolist(), tour.path.tolist(), tour.stats.nodes)).encode())
counts = kt.count(6, closed=True), kt.solve(7, method="dfs").stats.nodes
(trials,) = kt.compare(8, "warnsdorff", trials=100_000)
print(json.dumps([cpu_variant(), digest.hexdigest()[:16], *counts, trials.solved]))
"""


@pytest.mark.parametrize("threads", ["1", ""])
@pytest.mark.parametrize("variant", ["baseline", "avx2", "best"])
def test_each_cpu_variant_gives_the_same_tours(variant, threads):
    """The digest also pins "the same arguments give the same tour on every machine"."""
    environment = {**os.environ, "KNIGHTTOUR_CPU": variant, "KNIGHTTOUR_THREADS": threads}
    output = subprocess.check_output([sys.executable, "-c", FINGERPRINT], env=environment)
    used, *figures = json.loads(output)
    assert used in {"baseline": ["baseline"], "avx2": ["baseline", "avx2"]}.get(variant, [used])
    assert figures == ["5689f42d260dbccb", 9862, 236_775_436, 97_936]
