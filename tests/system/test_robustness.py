"""Threads, processes, signals, and a machine that runs out of things."""

import gc
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from effort import effort, slow
from oracle import check

import knighttour as kt
from knighttour._system import threads
from knighttour._system.files import write_whole

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits")


def test_eight_threads_at_once():
    shared = kt.solve(300, method="heuristic")

    def work(number):
        method = ["dfs", "pruned", "heuristic", "blocks"][number % 4]
        board = kt.Board(30, holes=[(0, number), (1, number)])
        tours = check(kt.solve(6, method=method), 6, 6), check(kt.solve(board), 30, 30, board.holes)
        return tours, kt.count(5), shared.index((number, 7))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(24))) == list(map(work, range(24)))


def test_a_search_leaves_the_gil_to_others():
    ticks, seen = [], []
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(kt.solve, 8, method="dfs", timeout=0.5, progress=seen.append)
        while not search.done():
            ticks.append(len(seen))
    assert len(set(ticks)) > 1 and isinstance(search.exception(), kt.SearchLimitError)


def test_tours_and_errors_cross_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert check(pool.submit(kt.solve, 9).result(), 9, 9) == kt.solve(9)
        assert pool.submit(kt.solve, 10**6).result() == kt.solve(10**6)
        assert "centre" in pool.submit(kt.solve, 3).exception().reason
        assert pool.submit(kt.solve, 8, method="dfs", max_nodes=9).exception().stats.nodes == 9
        assert pool.submit(kt.verify, ["a1", "a2"]).exception().step == 2
        assert type(pool.submit(kt.solve, 0).exception()) is kt.InputError


def start(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    )


@pytest.mark.parametrize(
    "work",
    [
        "kt.solve(8, method='dfs')",
        "kt.solve(9, method='dfs')",
        "kt.solve(61, method='heuristic', ties='order')",
        "kt.solve(kt.Board(64, clues={2000: 'a1', 3000: 'z30'}), method='pruned')",
        "while True: kt.solve(kt.Board(64, clues={2000: 'a1', 3000: 'z30'}))",
        "while True: kt.solve(kt.Board(3000, holes=[(9, 9), (2000, 2001)]))",
        "kt.solve(kt.Board.from_mask(rng(1).random((99, 99)) > 0.4), longest=True, timeout=99)",
        "kt.count(7, 14, closed=True)",
        "kt.count(kt.Board(8, clues={30: 'd4'}))",
        "all(kt.tours(8))",
        "kt.verify(kt.solve(44000))",
        "kt.solve(10**5).save('/dev/null', 'csv')",
        "with Pool(2) as pool: [pool.submit(kt.solve, 8, method='dfs') for _ in 'ab'][0].result()",
    ],
)
def test_ctrl_c_stops_long_work(work):
    code = "import knighttour as kt; from concurrent.futures import ThreadPoolExecutor as Pool\n"
    code += "from numpy.random import default_rng as rng\n"
    code += "kt.count, kt.verify, kt.solve(6, method='dfs')\n"  # so that the work begins at once
    with start("-c", f"{code}print(flush=True)\n{work}") as process:
        try:
            process.stdout.readline()
            time.sleep(effort(0.25, 0.5))
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


both_ways_to_share = pytest.mark.parametrize(
    "share",
    [threads.for_each, lambda work, items: list(threads.in_order(work, items))],
    ids=["for_each", "in_order"],
)


@both_ways_to_share
def test_ctrl_c_is_not_lost_wherever_it_meets_shared_work(monkeypatch, share):
    """Python handles a signal around calls, so raise one at each such place in turn."""
    monkeypatch.setattr(threads, "cores", lambda: 3)
    gc.collect()  # or the finalisers of other tests' objects might be among those calls
    for place in itertools.count():
        places = itertools.count()

        def interrupt(frame, event, argument, places=places, place=place):
            if event in ("call", "c_return") and next(places) == place:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            share(time.sleep, [0.001] * 8)
        except KeyboardInterrupt:
            continue
        finally:
            sys.setprofile(None)
        break
    assert 0 < next(places) <= place, "the work went on after an interrupt"


@both_ways_to_share
def test_a_failure_in_shared_work_reaches_the_caller(share):
    with pytest.raises(ZeroDivisionError):
        share(lambda number: 1 / number, range(-20, 20))


@both_ways_to_share
def test_shared_work_is_done_where_no_thread_can_start(monkeypatch, share):
    def refuse(*arguments):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("_thread.start_new_thread", refuse)
    done = []
    share(done.append, range(20))
    assert done == list(range(20))


def test_python_exits_with_a_write_half_done():
    code = "import knighttour as kt; from knighttour._io.write import write\n"
    code += "from knighttour._tour import walk_of\n"
    code += "pieces = write(walk_of(kt.solve(10**5)), 'csv'); next(pieces), next(pieces)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_write_leaves_the_old_file(tmp_path, stop):
    file = tmp_path / "tour.csv"
    file.write_text("old")
    with start("-m", "knighttour", 10_000, "-o", file) as process:
        while process.poll() is None and not any(f.stat().st_size for f in tmp_path.glob(".*")):
            time.sleep(0.002)
        process.send_signal(stop)
        errors = process.communicate()[1]
    assert file.read_text() == "old"
    assert stop == signal.SIGKILL or os.listdir(tmp_path) == ["tour.csv"]
    assert stop != signal.SIGINT or (process.returncode, errors) == (
        130,
        "knighttour: interrupted\n",
    )


def limited(name, size):
    import resource

    return lambda: resource.setrlimit(getattr(resource, name), (size, size))


def test_a_write_that_runs_out_of_room(command, tmp_path):
    (tmp_path / "tour.txt").write_text("old")
    result = command(300, "-o", "tour.txt", preexec_fn=limited("RLIMIT_FSIZE", 100_000))
    assert result.returncode == 2 and "cannot write" in result.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("tour.txt", "old")]


def test_a_full_disk(command):
    with open("/dev/full", "w") as full:
        results = [
            command(*words, stdout=full) for words in ([8], ["count", 5], [8, "-o", full.name])
        ]
    for result in results:
        assert result.returncode == 2 and "No space left" in result.stderr
        assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("megabytes", [1, 20, 50])
def test_a_file_is_as_long_as_its_content_whatever_was_expected(tmp_path, megabytes):
    pieces = [bytes([number + 1]) * 10**6 for number in range(megabytes)]
    write_whole(str(tmp_path / "file"), pieces, 40 * 10**6)
    assert (tmp_path / "file").read_bytes() == b"".join(pieces)


def test_saving_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "target.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    kt.solve(5).save(link)
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o600
    check(kt.load(target), 5, 5)


@pytest.mark.measures_memory
@pytest.mark.parametrize(
    ("words", "codes"),
    [
        ("9000 --method heuristic", [2]),
        ("3000 --holes a1 b1 --leaper zebra", [2]),
        slow("count 7x10", [2, 3]),
    ],
)
def test_a_memory_cap(command, words, codes):
    result = command(*words.split(), preexec_fn=limited("RLIMIT_AS", 300 << 20))
    assert result.returncode in codes and "memory" in result.stderr


LEAK = """
import sys, knighttour as kt
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * 4096
def work(rounds):
    board = kt.Board(6, holes=["a1", "b1"], clues={9: "c3"})
    for _ in range(rounds):
        for _ in range(200):
            kt.solve(5)
        for method in "dfs", "pruned", "heuristic", "blocks":
            kt.solve(5, method=method, ties="order").render("csv")
        kt.solve(40), kt.solve(3, 80), kt.solve(board), kt.count(3, 4), next(kt.tours(5))
        kt.verify(kt.solve(5).grid)
        try:
            kt.solve(8, method="dfs", max_nodes=10)
        except kt.SearchLimitError:
            pass
work(200)
before = resident()
work(int(sys.argv[1]))
print(resident() - before)
"""


@pytest.mark.measures_memory
def test_no_leak():
    rounds = effort(500, 5000)  # of about 200 solves
    line = [sys.executable, "-c", LEAK, str(rounds)]
    assert int(subprocess.check_output(line)) < effort(250_000, 500_000)


@pytest.mark.skipif(threads.cores() < 2, reason="needs a helper")
@pytest.mark.parametrize(
    "work",
    [
        lambda: kt.solve(7, method="dfs"),
        lambda: kt.count(6, 8, closed=True),
        lambda: kt.compare(8, "warnsdorff", trials=2 * 10**6),
    ],
    ids=["dfs", "count", "trials"],
)
def test_long_work_starts_its_helpers_once_and_ends_them(monkeypatch, work):
    running, start_thread = [], threads._thread.start_new_thread

    def counted(serve, arguments):
        running.append(has_ended := threading.Event())
        start_thread(lambda: (serve(*arguments), has_ended.set()), ())

    monkeypatch.setattr(threads._thread, "start_new_thread", counted)
    work()
    assert 0 < len(running) < threads.cores()
    assert all(has_ended.wait(20) for has_ended in running)
