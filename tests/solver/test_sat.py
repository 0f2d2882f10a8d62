"""Clause learning, on puzzles that take it through many restarts and reductions."""

import pickle
import random
import subprocess
import sys
from copy import copy

import families
import pytest
from oracle import check

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.propagate.clues import ClueSearch
from knighttour._core.sat.formula import ClauseSearch
from knighttour._core.watch import Watch
from knighttour._model.task import read_task
from knighttour._model.walk import Walk
from knighttour._tour import tour_of

FOREVER = 10**15


def problem_of(board, closed=False):
    return read_task(shape_of(board), None, None, closed).goal()


def checked(route, board, closed=False):
    tour = tour_of(Walk(shape_of(board), copy(route), None))
    return check(tour, board.rows, board.cols, clues=board.clues, closed=closed)


@pytest.mark.parametrize("closed", [False, True])
def test_it_finds_each_tour_that_the_listing_counts(closed):
    tour = kt.solve(6, closed=True, method="random", seed=4)
    board = kt.Board(6, clues={step: tour[step - 1] for step in (3, 11, 24)})
    search, watch, found = ClauseSearch(problem_of(board, closed)), Watch(), set()
    while search.turn(watch, FOREVER):
        found.add(checked(search.route, board, closed))
        search.exclude(search.route)
    assert len(found) == kt.count(board, closed=closed) and watch.nodes > 2000


def test_it_agrees_with_the_search_that_does_not_learn():
    answers = []
    for seed in range(60):
        chance = random.Random(seed)
        path = list(kt.solve(9, method="random", seed=seed))
        clues = families.some_clues(path, 22, chance)
        step = chance.choice(sorted(clues.keys() - {1, 2, 80, 81}))
        clues.setdefault(step + 2, clues.pop(step))
        board = kt.Board(9, clues=clues)
        search = ClauseSearch(problem_of(board))
        answers.append(search.turn(Watch(), FOREVER))
        assert answers[-1] is ClueSearch(problem_of(board), 0).turn(Watch(), FOREVER), seed
        assert not answers[-1] or checked(search.route, board)
    assert 10 < sum(answers) < 50


def stalling_board():
    chance = random.Random(1)
    path = list(kt.solve(30, method="random"))
    return kt.Board(30, clues=families.some_clues(path, 180, chance))


def test_it_keeps_the_node_limit_exactly():
    with pytest.raises(kt.SearchLimitError, match="node limit") as error:
        ClauseSearch(problem_of(stalling_board())).turn(Watch(137), FOREVER)
    assert error.value.stats.nodes == 137


SHORT_OF_MEMORY = """
import pickle, resource, sys
from knighttour._core.sat.formula import ClauseSearch
from knighttour._core.watch import Watch
from knighttour._model.task import read_task
problem = read_task(pickle.load(sys.stdin.buffer)._shape, None, None, False).goal()
for spare in range(0, 40_000_000, 500_000):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + spare, resource.RLIM_INFINITY))
    try:
        answer = ClauseSearch(problem).turn(Watch(), 10**5)
    except MemoryError:
        answer = "declined"
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
    print(answer)
    if answer is None:
        break
"""


@pytest.mark.measures_memory
@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_without_memory_it_declines_and_never_says_no_tour():

    line, board = [sys.executable, "-c", SHORT_OF_MEMORY], pickle.dumps(stalling_board())
    *refusals, last = subprocess.check_output(line, input=board).split()
    assert set(refusals) == {b"declined"} and len(refusals) > 5 and last == b"None"
