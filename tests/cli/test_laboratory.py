"""Rules, traces, every start and comparisons, from the command line."""

import pytest
from oracle import check

import knighttour as kt

RULES = """\
from helper import ZERO

def fewest(walk, square):
    return walk.accessibility(square) + ZERO

def faulty(walk, square):
    return 1 / ZERO

def silent(walk, square):
    walk.accessibility(square)
"""


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "my rules").mkdir()
    (tmp_path / "my rules/rules.py").write_text(RULES, "utf-8-sig")
    (tmp_path / "my rules/helper.py").write_text("ZERO = 0")
    (tmp_path / "broken.py").write_text("def rule(walk square): pass")
    return "my rules/rules.py"


def tours_in(text, tmp_path):
    (tmp_path / "tours.txt").write_text(text)
    return list(kt.load_all(tmp_path / "tours.txt"))


def test_a_rule_from_a_file(command, rules, tmp_path):
    for options in ["--method"], ["--method", "warnsdorff", "--ties"]:
        run = command(7, *options, f"{rules}:fewest", "--order", "wirth")
        (tour,) = tours_in(run.stdout, tmp_path)
        assert check(tour, 7, 7) == kt.solve(7, method="heuristic", ties="order", order="wirth")
        assert ("by warnsdorff" if options[1:] else "by fewest") in run.stderr


@pytest.mark.parametrize(
    ("method", "words"),
    [
        ("{}:faulty", "ZeroDivisionError: division by zero (my rules/rules.py, line 7)"),
        ("{}:silent", "gave None"),
        ("{}:fewst", "did you mean fewest?"),
        ("{}:ZERO", "no function"),
        ("{}", "FILE.py:NAME"),
        ("missing.py:rule", "no such file"),
        ("broken.py:rule", "SyntaxError"),
    ],
)
def test_a_bad_rule_gets_one_line(command, rules, method, words):
    run = command(6, "--method", method.format(rules))
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert words in run.stderr


def test_a_trace_and_then_its_tour(command, tmp_path):
    trace, grid = command("3x7", "--method", "dfs", "--trace").stdout.split("\n\n")
    (tour,), events = tours_in(grid, tmp_path), list(kt.trace(3, 7, method="dfs"))
    assert check(tour, 3, 7) == kt.solve(3, 7, method="dfs")
    for line, (action, step, (row, col), candidates) in zip(
        trace.splitlines()[1:], events, strict=True
    ):
        assert " ".join(line.split()).startswith(f"{step} {action} {'abcdefg'[col]}{3 - row}")
        assert line.count("(") == len(candidates)


@pytest.mark.parametrize(
    ("line", "code", "placed"),
    [
        ("6", 0, 36),
        ("4", 1, 2223),
        ("8 --method dfs --max-nodes 99", 3, 99),
        ("6 --method auto", 2, 0),
    ],
)
def test_how_a_trace_ends(command, line, code, placed):
    run = command(*line.split(), "--trace")
    assert (run.returncode, run.stdout.count(" place ")) == (code, placed)
