"""`--fewest` and `--uncrossed`."""

import pytest
from oracle import check, check_path

import knighttour as kt


def test_the_summary_gives_the_measure_and_its_bound(command, tmp_path):
    assert "; 32 turns, optimal" in command("6", "--closed", "--fewest", "turns").stderr
    result = command("150x131", "--fewest", "crossings", "--max-nodes", "1e5", "-o", "tour.npy")
    tour = check(kt.load(tmp_path / "tour.npy"), 150, 131)
    assert f"; {tour.crossings:,} crossings, and none has under 558" in result.stderr


def test_an_uncrossed_path_is_saved_as_one_that_skips(command, tmp_path):
    assert "; optimal" in command("6", "--uncrossed", "-o", "path.json").stderr
    path = check_path(kt.load(tmp_path / "path.json"), 6, 6)
    assert (len(path), path.crossings) == (18, 0)
    none = command("3", "--uncrossed", "--closed")
    assert none.returncode == 1 and "--longest" not in none.stderr


def test_the_best_from_each_start(command):
    lines = command("3x4", "--uncrossed", "--all-starts", "--format", "moves").stdout.splitlines()
    assert [len(line.split()) for line in lines] == [
        len(kt.solve(3, 4, start=divmod(place, 4), uncrossed=True)) for place in range(12)
    ]


@pytest.mark.parametrize("flags", ["--fewest bends", "--fewest turns --trace"])
def test_refusals(command, flags):
    result = command("8", *flags.split())
    assert result.returncode == 2 and len(result.stderr.splitlines()) == 1
