"""`count` with a series, `--all-starts` and `--workdir`."""

import re

import pytest

import knighttour as kt
from knighttour._cli.commands import count


def test_a_series_is_a_b_file(command):
    assert command("count", "3x9..12", "--closed").stdout == "9 0\n10 16\n11 0\n12 176\n"


def test_all_starts_is_a_grid(command):
    lines = command("count", "5", "--all-starts").stdout.splitlines()
    assert lines[:3] == ["304   0  56   0 304", "  0  56   0  56   0", " 56   0  64   0  56"]


def test_progress_shows_the_step_the_states_and_the_disk(tmp_path, monkeypatch):
    lines = []
    monkeypatch.setattr(count.Meter, "show", lambda _, line: lines.append(line))
    with pytest.raises(kt.SearchLimitError):
        count.run(["7x12", "--closed", "--timeout", "0.6", "--workdir", str(tmp_path)])
    assert re.match(r"step \d+ of 84, [\d,]+ states, .*B on disk", lines[-1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("5x9..6", "holds no length"),
        ("5..9", "like 5x6..40"),
        ("5x6..9 --limit 0", "a series cannot be given with --limit"),
        ("5 --all-starts --closed", "--all-starts cannot be given with --closed"),
        ("8 --max-memory 1G", "--workdir"),
    ],
)
def test_refusals(command, arguments, cause):
    result = command("count", *arguments.split())
    assert result.returncode == 2 and cause in result.stderr and result.stderr.count("\n") == 1
