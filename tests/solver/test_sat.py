"""Clause learning, on puzzles that take it through many restarts and reductions."""

import pickle
import random
import subprocess
import sys
from copy import copy

import families
import pytest
from knighttour._core.propagate.clues import ClueSearch
from knighttour._core.sat.formula import ClauseSearch
from oracle import check

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.engine import FOUND, UNLIMITED
from knighttour._core.watch import Watch
from knighttour._model.options import Options
from knighttour._model.task import read_task
from knighttour._model.walk import Walk
from knighttour._tour import tour_of

OPTIONS = Options("auto")


def goal_of(board, closed=False):
    return read_task(shape_of(board), None, None, closed).goal()


def checked(route, board, closed=False):
    tour = tour_of(Walk(shape_of(board), copy(route), None))
    return check(tour, board.rows, board.cols, clues=board.clues, closed=closed)


@pytest.mark.parametrize("closed", [False, True])
def test_it_finds_each_tour_that_the_listing_counts(closed):
    tour = kt.solve(6, closed=True, method="random", seed=4)
    board = kt.Board(6, clues={step: tour[step - 1] for step in (3, 11, 24)})
    search, watch, found = ClauseSearch(goal_of(board, closed), OPTIONS), Watch(), set()
    while search.advance(watch, UNLIMITED) == FOUND:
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
        search = ClauseSearch(goal_of(board), OPTIONS)
        answers.append(search.advance(Watch(), UNLIMITED))
        assert answers[-1] == ClueSearch(goal_of(board), OPTIONS).advance(Watch(), UNLIMITED), seed
        assert answers[-1] != FOUND or checked(search.route, board)
    assert 10 < answers.count(FOUND) < 50


def stalling_board():
    chance = random.Random(1)
    path = list(kt.solve(30, method="random"))
    return kt.Board(30, clues=families.some_clues(path, 180, chance))


def test_it_keeps_the_node_limit_exactly():
    with pytest.raises(kt.SearchLimitError, match="node limit") as error:
        ClauseSearch(goal_of(stalling_board()), OPTIONS).advance(Watch(137), UNLIMITED)
    assert error.value.stats.nodes == 137


SHORT_OF_MEMORY = """
import pickle, resource, sys
from knighttour._core.engine import DECLINED, RUNNING
from knighttour._core.sat.formula import ClauseSearch
from knighttour._core.watch import Watch
from knighttour._model.task import read_task
goal = read_task(pickle.load(sys.stdin.buffer)._shape, None, None, False).goal()
for spare in range(0, 40_000_000, 500_000):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + spare, resource.RLIM_INFINITY))
    try:
        answer = ClauseSearch(goal, None).advance(Watch(), 10**5)
    except MemoryError:
        answer = DECLINED
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
    print({DECLINED: "declined", RUNNING: "running"}[answer])
    if answer == RUNNING:
        break
"""


@pytest.mark.measures_memory
@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_without_memory_it_declines_and_never_says_no_tour():

    line, board = [sys.executable, "-c", SHORT_OF_MEMORY], pickle.dumps(stalling_board())
    *refusals, last = subprocess.check_output(line, input=board).split()
    assert set(refusals) == {b"declined"} and len(refusals) > 5 and last == b"running"
