"""Limits hold in each phase of the work, and no answer depends on an earlier call."""

import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from knighttour._core.frontier.ordering import best_order
from oracle import check

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.watch import Watch
from knighttour._counting import planner
from knighttour._engines.frontier import engines as sweeping
from knighttour._engines.frontier.plan import plans_for
from knighttour._model.task import read_task
from knighttour._system import memory


def uniform(**options):
    try:
        tour = check(kt.solve(5, 6, method="uniform", **options), 5, 6)
    except kt.SearchLimitError as error:
        return None, error.stats.nodes
    return tour, tour.stats.nodes


def test_the_kept_sweep_changes_no_answer(monkeypatch):
    nodes, gave_up = uniform()[1], []
    for limit in 1, nodes // 2, nodes - 1, nodes, nodes + 1, None:
        monkeypatch.setattr(sweeping.Sampler, "_last", None)
        fresh = uniform(max_nodes=limit)
        uniform(seed=1)
        assert uniform(max_nodes=limit) == fresh
        gave_up.append(fresh[0] is None)
    assert gave_up[:2] == [True, True] and gave_up[-2:] == [False, False]


def test_threads_share_the_kept_sweep():
    interval, seeds = sys.getswitchinterval(), range(200)
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(lambda seed: uniform(seed=seed), seeds))
    finally:
        sys.setswitchinterval(interval)
    assert together == [uniform(seed=seed) for seed in seeds]


FORK = """
import os, signal, threading, warnings, knighttour as kt
from knighttour._model.seeds import Chance
warnings.simplefilter("ignore")
wanted, inside, below = kt.solve(5, method="uniform"), threading.Event(), Chance.below
Chance.below = lambda *_: inside.set() or threading.Event().wait()
threading.Thread(target=kt.solve, args=[5], kwargs={"method": "uniform"}, daemon=True).start()
inside.wait()
Chance.below = below
if not os.fork():
    signal.alarm(20)
    os._exit(7 * (kt.solve(5, method="uniform") == wanted))
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_child_forked_in_the_middle_of_a_draw_can_draw():
    assert subprocess.check_output([sys.executable, "-c", FORK]).split() == [b"7"]


def test_a_timeout_holds_while_an_order_is_searched():
    task = read_task(shape_of(kt.Board(12, leaper=(0, 1))), None, None, False)
    with pytest.raises(kt.SearchLimitError, match="time limit"):
        plans_for(task, memory.Budget(), Watch(None, 1e-9))


def test_a_hopeless_order_of_a_long_board_is_not_rated_to_its_end():
    ladder = [(n, n + 1) for n in range(1999)] + [(n, n + 1000) for n in range(1000)]
    _, width, _ = best_order(2000, ladder, [list(range(2000))], Watch())
    assert width == 25


@pytest.mark.parametrize(
    ("board", "options"),
    [({"leaper": "giraffe"}, {}), ({"holes": ["a1", "b1"]}, {}), ({}, {"symmetry": "half-turn"})],
)
def test_a_large_count_is_refused_without_a_search(monkeypatch, board, options):
    monkeypatch.setattr(planner, "has_tour", lambda *_: pytest.fail("it searched"))
    with pytest.raises(kt.InputError, match="limit"):
        kt.count(kt.Board(600, **board), **options)
    assert kt.count(kt.Board(600, holes=["a1", "a3"])) == 0


@pytest.mark.parametrize(
    ("size", "options"),
    [(2000, {"starts": "all", "max_nodes": 1}), (8, {"trials": 10**12, "max_nodes": 1})],
)
def test_compare_reports_between_short_runs(size, options):
    def stop(stats):
        raise StopIteration(stats)

    with pytest.raises(StopIteration):
        kt.compare([size], ["warnsdorff"], progress=stop, timeout=0.01, **options)


def test_failed_trials_take_no_memory_each():
    tracemalloc.start()
    (row,) = kt.compare(5, "warnsdorff", starts=[(0, 1)], trials=2e6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (row.trials, row.solved, row.status) == (2 * 10**6, 0, "gave up") and peak < 5 * 10**6


def test_numpy_values_are_taken_or_refused_by_name():
    (row,) = kt.compare(np.array(5), np.array(["heuristic"]), trials=np.array(3))
    assert (row.rows, row.method, row.solved) == (5, "heuristic", 3)
    for name in "methods", "starts", "ties":
        with pytest.raises(kt.InputError):
            kt.compare(5, **{name: np.array(3)})


def test_large_amounts_may_be_floats():
    with pytest.raises(kt.SearchLimitError, match="after 1,000,000 nodes"):
        kt.solve(8, method="dfs", max_nodes=1e6)
    assert kt.count(5, limit=1e3, max_memory=1e9) == 1000
    for wrong in 1.5, float("inf"), float("nan"):
        with pytest.raises(kt.InputError, match="node limit must be a whole number"):
            kt.solve(8, max_nodes=wrong)


def test_a_budget_that_is_lowered_says_so(command, monkeypatch):
    assert "all that is free of the 900 TB" in command("count", 5, "--max-memory=900T").stderr
    assert "budget" not in command("count", 5, "--max-memory=90M").stderr
    monkeypatch.setattr(memory, "available_memory", lambda: 5 * 10**6)
    with pytest.raises(kt.SearchLimitError, match=r"5 MB \(all that is free of the 8 GB asked"):
        kt.count(7, 8, closed=True, max_memory=8e9)
