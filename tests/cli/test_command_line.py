"""The command line, run as a user would."""

import csv
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from oracle import check

import knighttour as kt

PROGRAM = [sys.executable, "-m", "knighttour"]


def grid_of(text):
    return [[int(word) for word in line.split()] for line in text.splitlines()]


@pytest.mark.parametrize(
    "words", ["5x6", "5 6", "solve 5X6", "5×6", "--closed 5 6", "5 --closed 6"]
)
def test_the_result_alone_goes_to_standard_output(command, words):
    result = command(*words.split())
    check(kt.verify(grid_of(result.stdout)), 5, 6, closed="--closed" in words)
    assert result.stderr.startswith("5 rows x 6 columns") and result.stderr.count("\n") == 1
    assert result.returncode == 0


def test_quiet_and_options(command):
    result = command(8, "--start=b1", "--end=7,6", "--holes", "d4", "e4", "--format=moves", "-q")
    board = kt.Board(8, holes=["d4", "e4"])
    check(kt.verify(result.stdout, board), 8, 8, board.holes, start=(7, 1), end=(7, 6))
    assert result.stderr == ""


@pytest.mark.parametrize("answers", ["6\n5\n", "abc\n0\n6\n2.5\n\n5", "6 5\r\n"])
def test_asking(command, answers):
    result = command(input=answers)
    check(kt.verify(grid_of(result.stdout)), 5, 6)
    assert result.stderr.index("width") < result.stderr.index("height")
    assert result.stderr.count("Try again") == (4 if "abc" in answers else 0)


def test_asking_ends_clearly(command):
    result = command(input="4\n4\n")
    assert result.returncode == 1 and "no tour" in result.stdout
    assert command(input="4\n").returncode == 2


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("4", 1, "no tour"),
        ("8 --method dfs --max-nodes 1e3", 3, "gave up"),
        ("count 7x8 --closed --max-memory 5M", 3, "memory budget"),
        ("0", 2, "at least 1"),
        ("-3", 2, "at least 1"),
        ("abc", 2, "'abc'"),
        ("2.5", 2, "'2.5'"),
        ("True", 2, "'True'"),
        ("--closed", 2, "give a size"),
        ("8 --start -1,0", 2, "off the 8x8 board"),
        ("8 --method best", 2, "unknown method"),
        ("8 --format jpeg", 2, "unknown format"),
        ("8 --frobnicate", 2, "--frobnicate"),
        ("8 --timeout soon", 2, "--timeout"),
        ("8 --window 1,2", 2, "--window"),
        ("8 --window 9:12,0:3", 2, "holds no square"),
        ("100000 --method dfs", 2, "limit"),
        ("8 -o missing/tour.txt", 2, "cannot write"),
        ("8 -o .", 2, "cannot write"),
        ("--board missing", 2, "cannot read"),
        ("verify no/such/file", 2, "cannot read"),
        ("count 20", 2, "limit"),
        ("list 5 --format png", 2, "unknown format"),
        ("compare 5 --methods dfs,best", 2, "unknown method"),
        ("view --port 70000", 2, "port"),
    ],
)
def test_one_line_and_the_exit_code(command, words, code, cause):
    result = command(*words.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize("name", ["solve", "compare", "view", "verify", "count", "list"])
def test_help_has_examples(command, name):
    result = command(name, "--help")
    assert result.returncode == 0 and "examples:" in result.stdout


def test_version(command):
    assert command("--version").stdout == f"knighttour {kt.__version__}\n"


def test_a_small_board_loads_no_heavy_module():
    code = "from knighttour._cli import main; import sys; main(['8']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "knighttour._api.solve" in loaded
    assert not {"numpy", "rich", "PIL", "argparse", "typing"} & set(loaded)


def test_a_slow_dfs_names_a_quick_method(command):
    assert "--method pruned" in command(8, "--method", "dfs", "--timeout", 1.5).stderr


def test_window(command, tmp_path):
    wanted = kt.solve(10**6).window(slice(500_000, 500_003), slice(-4, None))
    assert grid_of(command(10**6, "--window", "500000:500003,-4:").stdout) == wanted.tolist()
    command(10**6, "--window", "500000:500003,-4:", "-o", "part.npy")
    assert np.array_equal(np.load(tmp_path / "part.npy"), wanted)


@pytest.mark.parametrize("words", ["100000", "list 8", "100000 --format csv"])
def test_a_closed_pipe_ends_quietly(words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(PROGRAM + words.split(), **pipes) as process:
        assert len(process.stdout.read(100)) == 100
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_compare(command, tmp_path):
    words = "compare 4 5 8 --methods dfs,heuristic --timeout 0.3 --format json --plot plot.png"
    results = json.loads(command(*words.split()).stdout)
    assert " ".join(results[0]) == "rows cols start method status nodes backtracks seconds"
    statuses = [result["status"] for result in results]
    assert statuses == ["no tour", "no tour", "solved", "solved", "gave up", "solved"]
    assert [result["nodes"] for result in results[:3]] == [2223, 2223, 41]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    table = command("compare", "3x4", "--all-starts", "--methods=pruned", "--format=csv").stdout
    assert [row["status"] for row in csv.DictReader(table.splitlines())].count("solved") == 6
    assert "2,223" in command("compare", 4).stdout


def test_verify(command, tmp_path):
    tour = check(kt.solve(5), 5, 5)
    result = command("verify", "-", "--format", "json", input=tour.render("moves"))
    wanted = {"valid": True, "rows": 5, "cols": 5, "closed": False, "path": tour.path.tolist()}
    assert json.loads(result.stdout) == wanted and "read as chess names" in result.stderr
    tour.save(tmp_path / "tour.txt")
    result = command("verify", "--size", 5, 5, "tour.txt", "--closed", "--format", "json")
    assert result.returncode == 1 and json.loads(result.stdout).keys() == {
        "valid",
        "step",
        "reason",
    }
    result = command("verify", "-", input="a1 b3 b4")
    assert result.returncode == 1 and "step 3" in result.stdout


def test_count_and_list(command, tmp_path):
    (tmp_path / "ring").write_text("1 . .\n. x .\n. . .\n")
    assert command("count", "--board", "ring", "--hole-mark", "x").stdout == "2\n"
    assert (command("count", 4).stdout, command("count", 4).returncode) == ("0\n", 0)
    lines = command("list", "3x4", "--format", "moves").stdout.splitlines()
    assert len({check(kt.verify(line), 3, 4) for line in lines}) == len(lines) == 16
    lines = command("list", 8, "--limit", 10, "--format", "json").stdout.splitlines()
    assert len({check(kt.verify(json.loads(line)["path"]), 8, 8) for line in lines}) == 10


def test_an_ascii_locale(command):
    plain = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    check(kt.verify(grid_of(command("5×6", env=plain).stdout)), 5, 6)
    assert command("8", "--start", "é", env=plain).returncode == 2
    assert command("verify", "-", input="1 é\n· 2", env=plain).returncode in (1, 2)
    assert command("verify", "-", input="1 · ·\n· · 2", env=plain).returncode == 1


def on_a_terminal(words, **environment):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm-256color", **environment}
    with subprocess.Popen(PROGRAM + words.split(), stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        try:
            while piece := os.read(ours, 65536):
                shown += piece
        except OSError:  # how Linux says that the terminal has closed
            pass
    os.close(ours)
    return shown.decode()


def test_a_terminal_gets_labels_and_never_a_huge_board():
    assert "a  b  c  d  e" in on_a_terminal("5")
    shown = on_a_terminal("100000")
    assert "-o FILE" in shown and len(shown) < 3000
    assert "not text" in on_a_terminal("5 --format png")


@pytest.mark.slow
def test_progress_on_a_terminal_obeys_no_color():
    shown = on_a_terminal("8 --method dfs --timeout 3", NO_COLOR="1")
    assert "nodes in" in shown and "\x1b[38;" not in shown


def test_compare_with_trials(command, tmp_path):
    words = "compare 5..6 --methods warnsdorff --ties random,order --trials 50 --all-starts"
    table = command(*words.split(), "--summary", "--format=csv", "--plot", "rates.svg").stdout
    rows = list(csv.DictReader(table.splitlines()))
    assert [(row["cols"], row["ties"], row["trials"], row["start_row"]) for row in rows] == [
        ("5", "random", "1250", ""),
        ("5", "order", "25", ""),
        ("6", "random", "1800", ""),
        ("6", "order", "36", ""),
    ]
    assert "runs that found a tour" in (tmp_path / "rates.svg").read_text()


def test_estimates_are_marked(command):
    assert "about 2." in command("compare", 8, "--estimate", "--timeout", 0.2).stdout
    result = command(8, "--method=dfs", "--estimate", "--max-nodes=1e8", "-q")
    assert result.returncode == 3 and "an estimate: it would need about 2." in result.stderr


@pytest.mark.parametrize("format", ["grid", "moves", "json", "npy", "svg", "png", "gif", "steps"])
def test_a_partial_path_never_passes_as_a_tour(command, tmp_path, format):
    words = "6 --holes c3 c4 --method dfs --max-nodes 9 --partial -o path --format"
    assert command(*words.split(), format).returncode == 3
    assert command("verify", "path").returncode in (1, 2)
    if format == "grid":
        marks = (tmp_path / "path").read_text().split()
        assert (marks.count("."), marks[14], marks[20]) == (25, "#", "#")
