"""A count on a Dask cluster of local processes."""

import os
import signal

import pytest

import knighttour as kt
from knighttour._counting.stores import cluster

LOOPS_OF_7X8 = 34_524_432_316


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def runs(monkeypatch):
    """The states after each run on the workers, and what to do after it."""
    states, actions, run = [], {}, cluster.Cluster._run

    def run_and_note(*arguments):
        stop, layer = run(*arguments)
        states.append(layer.states)
        actions.get(len(states), lambda: None)()
        return stop, layer

    monkeypatch.setattr(cluster.Cluster, "_run", run_and_note)
    return states, actions


@pytest.mark.slow
@pytest.mark.parametrize(
    "count",
    [
        lambda **how: kt.count(6, 7, **how),
        lambda **how: kt.count(kt.Board(6, holes=["b2"]), **how),
        lambda **how: kt.count(8, closed=True, symmetry="half-turn", **how),
        lambda **how: kt.count_series(5, range(6, 15), closed=True, **how),
    ],
)
def test_the_workers_count_the_same(client, runs, count, monkeypatch):
    monkeypatch.setattr(cluster, "_LOCAL_WEIGHT", 20_000)
    assert count(client=client) == count() and runs[0]


@pytest.mark.slow
def test_the_command_takes_a_scheduler(client, command):
    result = command("count", "7x8", "--closed", "--scheduler", client.scheduler.address)
    assert int(result.stdout) == LOOPS_OF_7X8


@pytest.mark.slow
def test_a_worker_is_killed_on_the_way(client, runs):
    states, actions = runs
    actions[2] = lambda: os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)
    assert kt.count(7, 8, closed=True, client=client) == LOOPS_OF_7X8
    assert len(states) > 2


def test_what_is_no_cluster_is_refused(tmp_path):
    with pytest.raises(kt.InputError, match=r"must be a dask\.distributed\.Client"):
        kt.count(5, client="scheduler")
    with pytest.raises(kt.InputError, match="workdir cannot be given with a cluster"):
        kt.count(5, client=object(), workdir=tmp_path)
