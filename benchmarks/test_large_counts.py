"""Counts on disk and on a cluster, series, and the tours from each square."""

import pytest
from distributed import Client, LocalCluster
from measure import best, in_child

import knighttour as kt
from knighttour._counting.stores import cluster

GROWTH = """
import knighttour as kt
kt.count(3, 4, **{options})
print([line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line][0])
kt.count(7, 8, closed=True, **{options})
"""


def megabytes(**options):
    """By which a count of closed 7x8 grows its process."""
    (before,), after = in_child(GROWTH.format(options=options))
    return after - int(before) * 1024 / 1e6


@pytest.mark.parametrize(
    ("board", "closed"),
    [(kt.Board(7, 8), True), (kt.Board(7), False), (kt.Board(7, 9, holes=["a1"]), True)],
    ids=repr,
)
def test_on_disk(report, tmp_path, board, closed):
    on_disk, in_memory = best(
        lambda: kt.count(board, closed=closed, max_memory=16e6, workdir=tmp_path),
        lambda: kt.count(board, closed=closed),
        rounds=3,
    )
    work = f"count {'closed ' * closed}{board!r} on disk in 16 MB / in memory"
    report.at_most(work, on_disk / in_memory, 2, "x")


def test_memory_on_disk(report, tmp_path):
    report.note("count closed 7x8, memory", megabytes(), "MB")
    report.at_most("  on disk", megabytes(max_memory=16e6, workdir=str(tmp_path)), 16, "MB")


@pytest.mark.parametrize("cols", [8, 10])
def test_on_a_cluster(report, cols, monkeypatch):
    monkeypatch.setenv("KNIGHTTOUR_THREADS", "2")
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as local,
        Client(local) as client,
    ):
        workers, threads = best(
            lambda: kt.count(7, cols, closed=True, client=client),
            lambda: kt.count(7, cols, closed=True),
            rounds=4,
        )
        work = f"count closed 7x{cols}, two workers / two threads"
        report.at_most(work, workers / threads, 1.5, "x")

        states, result_of = [], cluster._result_of

        def noted(*arguments):
            states.append((summary := result_of(*arguments))[3])
            return summary

        monkeypatch.setattr(cluster, "_result_of", noted)
        kt.count(7, cols, closed=True, client=client)
        larger = sum(map(max, states[::2], states[1::2]))
        report.at_most("  the larger share of the states", 100 * larger / sum(states), 65, "%")


@pytest.mark.parametrize(("rows", "longest", "closed"), [(5, 40, 1), (6, 12, 1), (4, 40, 0)])
def test_series(report, rows, longest, closed):
    series, alone = best(
        lambda: kt.count_series(rows, range(6, longest + 1), closed=closed),
        lambda: kt.count(rows, longest, closed=closed),
        rounds=5,
    )
    work = f"count {'closed ' * closed}{rows}x6..{longest} / the longest alone"
    if rows < 6:
        report.at_most(work, series / alone, 1.5, "x")
    else:  # one length may be swept in a better order than row by row
        report.note(work, series / alone, "x")


@pytest.mark.parametrize(
    "board",
    [kt.Board(6), kt.Board(6, 7), kt.Board(6, 7, holes=["b2"]), kt.Board(4, 7, leaper="king")],
    ids=repr,
)
def test_starts(report, board):
    starts, total = best(lambda: kt.count_starts(board), lambda: kt.count(board), rounds=5)
    report.at_most(f"count_starts of {board!r} / count", starts / total, 3, "x")
