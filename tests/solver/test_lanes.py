"""DFS in vector lanes and threads stands exactly where one node after another would."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest
from effort import effort
from knighttour._core.search.heuristic import HeuristicSearch
from knighttour._core.search.lanes import LaneSearch
from oracle import MOVES, check, leaps, plain_dfs, squares_of

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.engine import FOUND, UNLIMITED
from knighttour._core.search.backtrack import Backtracking
from knighttour._core.watch import Watch
from knighttour._model.options import Options, read_options
from knighttour._model.task import read_task
from knighttour._model.walk import Walk
from knighttour._proofs import obstacle
from knighttour._system import cpus

SIZES = [(5, 5), (5, 6), (4, 7), (6, 6), (3, 11), (7, 7), (8, 8), (9, 9), (3, 70), (14, 14)]


def random_request(chance):
    while True:
        rows, cols = chance.choice(SIZES)
        start, end, clue, *holes = chance.sample(squares_of(rows, cols), chance.randint(3, 5))
        end, closed = chance.choice([(None, False), (None, True), (end, False)])
        clues = {rows * cols - chance.randint(3, 22): clue} if chance.random() < 0.3 else {}
        board = kt.Board(rows, cols, holes=holes, clues=clues)
        if not obstacle(task := read_task(shape_of(board), start, end, closed)):
            return task, (rows, cols, holes, clues, start, end, closed)


def outcome(kind, task, order, limit):
    return ending_of(kind(task.goal(), Options("dfs", order=bytes(order))), task, limit)


def ending_of(search, task, limit):
    watch = Watch(limit)
    try:
        route = search.advance(watch, UNLIMITED) == FOUND and search.route
    except kt.SearchLimitError as error:
        return watch.nodes, watch.backtracks, list(map(tuple, error.path.tolist()))
    return watch.nodes, watch.backtracks, list(Walk(task.board, route, None)) if route else []


def ending(task, limit, nodes, path):
    """Why a search ended, which must be for one of three reasons."""
    if len(path) == task.board.squares and nodes < limit:
        return "tour"
    assert nodes == limit if path else nodes <= limit
    return "limit" if path else "none"


def test_against_the_definition():
    chance, endings = random.Random(3), Counter()
    for _ in range(effort(60, 150)):
        (task, request), limit = random_request(chance), chance.randint(1, 60_000)
        order = chance.sample(range(8), 8)
        nodes, path = plain_dfs(*request, [MOVES[move] for move in order], limit)
        assert outcome(LaneSearch, task, order, limit) == (nodes, nodes - len(path), path), request
        endings[ending(task, limit, nodes, path)] += nodes > 1000  # long enough to reach the lanes
    assert endings["tour"] >= effort(1, 3) and endings["limit"] >= 30, endings


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_long_searches_against_one_node_after_another(monkeypatch, threads):
    monkeypatch.setattr(cpus, "cores", lambda: threads)
    chance, endings = random.Random(threads), Counter()
    for _ in range(effort(15, 40)):
        (task, request), limit = random_request(chance), chance.randint(1, 10**7)
        order = bytes(chance.sample(range(8), 8))
        wanted = outcome(Backtracking, task, order, limit)
        assert outcome(LaneSearch, task, order, limit) == wanted, request
        endings[ending(task, limit, wanted[0], wanted[2])] += wanted[0] > 10**5  # for the threads
    assert endings["tour"] + endings["none"] >= 1 and endings["limit"] >= 8, endings


def in_depth(kind, task, options, limit):
    search = kind(task.goal(), options)
    search.tally_depths()
    ended = ending_of(search, task, limit)
    assert sum(search.nodes_by_depth()) == ended[0]
    return *ended, search.nodes_by_depth()


@pytest.mark.parametrize("ties", ["edge", "order", "random", "pohl", "array"])
def test_the_heuristic_backtracks_as_one_node_after_another(ties):
    chance, long_ones = random.Random(ties), 0
    for _ in range(effort(14, 100)):
        rows, cols = chance.choice([*SIZES, (5, 30), (40, 41), (90, 90)])
        start, *holes = chance.sample(squares_of(rows, cols), chance.randint(1, 4))
        task = read_task(shape_of(kt.Board(rows, cols, holes=holes)), start, None, False)
        weights = [[chance.randrange(9) for _ in range(cols)] for _ in range(rows)]
        seed = chance.choice([None, 7]) if ties != "order" else None
        options = read_options(task, "heuristic", weights if ties == "array" else ties, seed)
        limit = chance.randint(1, 10**6)
        wanted = in_depth(Backtracking, task, options, limit)
        assert in_depth(HeuristicSearch, task, options, limit) == wanted, (rows, cols, start, holes)
        assert ending_of(HeuristicSearch(task.goal(), options), task, limit) == wanted[:3]
        if len(wanted[2]) == task.board.squares:
            check(SimpleNamespace(path=wanted[2]), rows, cols, holes, start=start)
        long_ones += wanted[1] > 10**4
    assert long_ones >= 4


@pytest.mark.parametrize("leaper", [(1, 2), (1, 3), (2, 3), (1, 4), (0, 1), (1, 1), (2, 4)])
def test_a_sprint_makes_the_moves_of_any_other_climb(leaper):
    chance = random.Random(str(leaper))
    for rows, cols in (1, 500), (250, 2), (3, 140), (140, 3), (21, 22), (50, 33), (300, 300):
        start, *holes = chance.sample(squares_of(rows, cols), chance.randint(1, 2))
        board = kt.Board(rows, cols, holes=holes, leaper=leaper)
        task, moves = read_task(shape_of(board), start, None, False), leaps(leaper)
        for ties, seed in ("edge", None), ("edge", 3), ("order", None), ("random", 3):
            method, limit = chance.choice(["heuristic", "warnsdorff"]), chance.randint(1, 99_999)
            options = read_options(task, method, ties, seed, chance.sample(moves, len(moves)))
            wanted = ending_of(Backtracking(task.goal(), options), task, limit)
            assert ending_of(HeuristicSearch(task.goal(), options), task, limit) == wanted


def test_a_tree_with_branches_too_big_for_a_round():
    """From this colour there is no tour, so only the limit ends the search."""
    task, limit = read_task(shape_of(5, 7), (2, 3), None, False), 6 * 10**7
    slow, quick = (outcome(kind, task, range(8), limit) for kind in (Backtracking, LaneSearch))
    assert slow == quick
    nodes, backtracks, path = quick
    assert (nodes, backtracks, path[0]) == (limit, limit - len(path), (2, 3))


def test_wirths_tour():
    tour = check(kt.solve(8, method="dfs", order="wirth"), 8, 8)
    assert tour.stats.nodes == 8_250_733
    assert tour.grid[0].tolist() == [1, 60, 39, 34, 31, 18, 9, 64]
