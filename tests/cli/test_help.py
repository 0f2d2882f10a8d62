"""The shell's helps: suggestions, completion, and grids that fit a terminal."""

import os
import re
import struct
import subprocess
import sys

import numpy as np
import pytest
from oracle import check

import knighttour as kt

PROGRAM = [sys.executable, "-m", "knighttour"]


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("help", 0, "Warnsdorff"),
        ("help count", 0, "usage: knighttour count"),
        ("cout 5", 2, "did you mean count?"),
        ("-q veiw", 2, "did you mean view?"),
        ("-q count 5", 0, "1728"),
        ("8 --clsoed", 2, "did you mean --closed?"),
        ("list 5 --limt=2", 2, "did you mean --limit?"),
        ("8 --start 0 0", 2, "did you mean --start 0,0?"),
        ("--end 2, 3 8", 2, "did you mean --end 2,3?"),
        ("--holes d4 e4 8", 0, "8 columns with 2 holes"),
        ("count --version", 0, kt.__version__),
        ("completion fish", 2, "bash or zsh"),
        ("completion zsh", 0, "compdef"),
    ],
)
def test_what_was_meant(line, code, words):
    run = subprocess.run([*PROGRAM, *line.split()], capture_output=True, text=True)
    assert run.returncode == code and words in run.stdout + run.stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pu", ["puzzle"]),
        ("8 --cl", ["--closed"]),
        ("8 --method p", ["pruned"]),
        ("count 5 --max-", ["--max-memory"]),
        ("verify tour.txt --format ", ["text", "json", "csv"]),
        ("compare 5 --format ", ["table", "csv", "json", "markdown"]),
        ("-q puzzle 5 --format ", ["grid", "svg", "png", "pdf", "tikz"]),
        ("list 5 --format ", ["grid", "steps", "moves", "csv", "json"]),
        ("puzzle 5 --difficulty h", ["hard"]),
        ("compare ", []),
        ("count co", []),
        ("8 --start ", []),
        ("--board ", ["board.txt"]),
        ("completion ", ["bash", "zsh"]),
        ("help co", ["compare", "count"]),
    ],
)
def test_completion(tmp_path, line, offered):
    line = f"knighttour {line}"
    asking = {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line))}
    asking["_ARGCOMPLETE_STDOUT_FILENAME"] = str(tmp_path / "words")
    (folder := tmp_path / "folder").mkdir()
    (folder / "board.txt").touch()
    subprocess.run(PROGRAM, env={**os.environ, **asking}, cwd=folder, check=True)
    assert (tmp_path / "words").read_text().split() == offered


def test_a_terminal_gets_strips_that_fit_with_the_ends_marked():
    fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 100, 0, 0))
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen([*PROGRAM, "30", "-q"], stdout=theirs, env=environment):
        shown = ""
        while not shown.endswith(" ad\r\n"):
            shown += os.read(ours, 4096).decode()
    assert sorted(re.findall(r"m(\d+)\x1b\[0m", shown)) == ["1", "900"]
    lines = re.sub(r"\x1b\[[\d;]*m", "", shown).splitlines()
    assert max(map(len, lines)) <= 100
    rows = np.array([line.split("|")[1].split() for line in lines if "|" in line], int)
    check(kt.verify(np.hstack([rows[:30], rows[30:]])), 30, 30)
