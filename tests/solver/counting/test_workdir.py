"""A count in a folder: what stops it, how it goes on, and what it refuses."""

import random
import signal
import subprocess
import sys
import time

import pytest
from effort import effort, slow

import knighttour as kt
from knighttour._counting.stores import checkpoint, folder

SAVED = "knighttour-count.states"
LOOPS_OF_7X8, TOURS_OF_6X6 = 34_524_432_316, 6_637_920
COMMAND = [sys.executable, "-m", "knighttour", "count", "7x8", "--closed", "-q", "--workdir"]


@pytest.fixture
def saves(monkeypatch):
    """Each step, as it is saved. One that is made `None` beforehand stops the count."""
    steps, finish = {}, checkpoint.Checkpoint.finish

    def finish_or_stop(layer, path, facts):
        finish(layer, path, facts)
        if steps.setdefault(len(facts["done"]) * 1000 + facts["steps"], True) is None:
            raise KeyboardInterrupt

    monkeypatch.setattr(folder, "_UNSAVED_WEIGHT", 0)
    monkeypatch.setattr(checkpoint.Checkpoint, "finish", finish_or_stop)
    return steps


@pytest.fixture
def saved(saves, tmp_path):
    """The file of a count of 6x6 that stopped half way."""
    saves[18] = None
    with pytest.raises(KeyboardInterrupt):
        kt.count(6, workdir=tmp_path)
    saves.clear()
    return tmp_path / SAVED


@pytest.mark.parametrize(
    "count",
    [
        lambda **how: kt.count(6, **how),
        lambda **how: kt.count(3, 200, **how),
        lambda **how: kt.count(5, 7, start="a1", **how),
        lambda **how: kt.count(6, closed=True, distinct=True, **how),
        lambda **how: kt.count(8, closed=True, symmetry="half-turn", **how),
        lambda **how: kt.count(kt.Board(4, 5, wrap="cylinder", holes=["b2"]), **how),
        lambda **how: kt.count_series(5, range(6, 15), closed=True, **how),
    ],
)
def test_it_goes_on_from_the_step_at_which_it_stopped(count, saves, tmp_path):
    wanted = count()
    assert count(workdir=tmp_path) == wanted
    steps = list(saves)
    for stop in sorted(random.Random(0).sample(steps[:-1], 3)):
        saves.clear()
        saves[stop] = None
        with pytest.raises(KeyboardInterrupt):
            count(workdir=tmp_path)
    saves.clear()
    assert count(workdir=tmp_path) == wanted
    assert list(saves) == steps[steps.index(stop) + 1 :] and not list(tmp_path.iterdir())


def test_it_counts_what_does_not_fit_in_memory(tmp_path):
    with pytest.raises(kt.KnightTourError, match="--workdir"):
        kt.count(7, 8, closed=True, max_memory=18e6)
    (tmp_path / "notes.txt").write_text("mine")
    assert kt.count(7, 8, closed=True, max_memory=18e6, workdir=tmp_path) == LOOPS_OF_7X8
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_one_large_part_does_not_use_up_the_budget(tmp_path):
    assert kt.count(7, max_memory=16e6, workdir=tmp_path) == 165_575_218_320


def test_a_timeout_leaves_the_last_whole_step(tmp_path):
    with pytest.raises(kt.SearchLimitError, match="time limit"):
        kt.count(7, 12, closed=True, timeout=0.5, workdir=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [SAVED]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("seed", [0, slow(1), slow(2)])
def test_it_is_killed_at_random_points(tmp_path, seed):
    chance, stops = random.Random(seed), 0
    while True:
        child = subprocess.Popen([*COMMAND, tmp_path], stdout=subprocess.PIPE, text=True)
        before = stamp(tmp_path / SAVED)
        while stamp(tmp_path / SAVED) == before and child.poll() is None:
            time.sleep(0.002)
        if stops < effort(4, 8):
            time.sleep(chance.uniform(0, 0.03))
            child.send_signal(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
        if printed := child.communicate()[0]:
            break
        assert child.returncode in (-signal.SIGKILL, -signal.SIGINT, 130)
        stops += 1
    assert stops and int(printed) == LOOPS_OF_7X8


def stamp(path):
    return path.exists() and path.stat().st_mtime_ns


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX limits")
def test_a_full_disk_leaves_the_last_whole_step(command, tmp_path):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3 * 10**6,) * 2)

    arguments = "count", "7x8", "--closed", "--workdir", "states"
    stopped = command(*arguments, preexec_fn=little_room)
    assert stopped.returncode == 2 and "cannot keep the count in states" in stopped.stderr
    assert [path.name for path in (tmp_path / "states").iterdir()] == [SAVED]
    assert int(command(*arguments).stdout) == LOOPS_OF_7X8


def test_a_damaged_file_is_refused(saved):
    whole, chance = saved.read_bytes(), random.Random(0)
    places = [0, *range(-24, 0), *chance.sample(range(len(whole)), 20), *range(-400, -24, 37)]
    flipped = [bytearray(whole) for _ in places]
    for data, place in zip(flipped, places, strict=True):
        data[place] ^= 1 << chance.randrange(8)
    for data in b"", b"my notes", whole[:-1], whole[:100], whole + b"\n", *flipped:
        saved.write_bytes(data)
        with pytest.raises(kt.InputError, match=f"{SAVED} is damaged"):
            kt.count(6, workdir=saved.parent)
        assert saved.read_bytes() == data
    saved.write_bytes(whole)
    assert kt.count(6, workdir=saved.parent) == TOURS_OF_6X6


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (kt.Board(5), {}),
        (kt.Board(6, holes=["a1"]), {}),
        (kt.Board(6, leaper="giraffe"), {}),
        (kt.Board(6), {"closed": True}),
        (kt.Board(6), {"start": "a1"}),
        (kt.Board(6), {"distinct": True}),
        (kt.Board(6), {"prefix": "a1 b3"}),
    ],
)
def test_the_file_of_another_count_is_refused(saved, board, options):
    with pytest.raises(kt.InputError, match=f"{SAVED} is from another count, of .*6x6"):
        kt.count(board, workdir=saved.parent, **options)
    assert saved.exists()


def test_the_file_of_another_version_is_refused(saved, monkeypatch):
    monkeypatch.setattr(checkpoint, "_VERSION", 2)
    with pytest.raises(kt.InputError, match=f"{SAVED} is from another version"):
        kt.count(6, workdir=saved.parent)


def test_two_counts_cannot_share_a_folder(command, tmp_path):
    with folder.Folder(None, tmp_path, "one", "one").opened():
        assert "another count is at work" in command("count", "5", "--workdir", ".").stderr
    assert command("count", "5", "--workdir", ".").stdout == "1728\n"


def test_what_cannot_be_kept_is_refused(tmp_path):
    with pytest.raises(kt.InputError, match=r"needs at least .* of disk"):
        kt.count(11, workdir=tmp_path)
    with pytest.raises(kt.InputError, match="clues"):
        kt.count(kt.Board(5, clues={3: "c3"}), workdir=tmp_path)
    assert not list(tmp_path.iterdir())
    (tmp_path / "file").touch()
    with pytest.raises(kt.InputError, match="cannot keep the count in"):
        kt.count(5, workdir=tmp_path / "file")
