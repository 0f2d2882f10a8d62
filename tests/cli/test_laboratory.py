"""Rules, traces, every start and comparisons, from the command line."""

import json
import re

import pytest
from oracle import check, squares_of

import knighttour as kt
from knighttour._system.cpus import cores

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


@pytest.mark.parametrize("format", ["grid", "moves", "json"])
def test_a_tour_from_each_start(command, tmp_path, format):
    run = command("5x7", "--all-starts", "--format", format)
    tours = [check(tour, 5, 7) for tour in tours_in(run.stdout, tmp_path)]
    assert [tour.start for tour in tours] == [s for s in squares_of(5, 7) if sum(s) % 2 == 0]
    assert "18 of 35 solved, 17 have no tour" in run.stderr and run.returncode == 0
    assert command("5x7", "--all-starts", "--format", format, "-o", "all").stdout == ""
    assert list(kt.load_all(tmp_path / "all")) == tours


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("4 --all-starts -o old.txt", 1, "no tour"),
        ("8 --all-starts --method warnsdorff --ties pohl", 3, "of 64 solved"),
        ("8 --all-starts --start a1", 2, "with --start"),
        ("8 --all-starts -o all.png", 2, "several tours"),
        ("compare", 2, "give a size"),
        ("compare 5 --each --summary", 2, "cannot be given"),
        ("compare 5 --depths --methods auto -o old.txt", 2, "no depth-first search"),
        ("compare --board old.txt", 2, "old.txt"),
        ("view --method old.py:rule", 2, "cannot run a rule"),
    ],
)
def test_refusals(command, tmp_path, line, code, words):
    (tmp_path / "old.txt").write_text("kept")
    run = command(*line.split())
    assert (run.returncode, run.stderr.count("\n")) == (code, 1) and words in run.stderr
    assert (tmp_path / "old.txt").read_text() == "kept"


def cells_of(markdown):
    heading, rule, *lines = (
        re.split(r" *(?<!\\)\| *", line)[1:-1] for line in markdown.splitlines()
    )
    assert all(re.fullmatch("-+:?", cell) for cell in rule)
    return [dict(zip(heading, line, strict=True)) for line in lines]


def test_a_summary_says_what_became_of_each_start(command):
    line = ["compare", "5", "--methods", "dfs,heuristic", "--all-starts", "--summary", "--format"]
    for row in cells_of(command(*line, "markdown", env={"KNIGHTTOUR_THREADS": "1"}).stdout):
        assert (row["status"], row["threads"]) == ("13 of 25 solved, 12 have no tour", "1")
    for row in json.loads(command(*line, "json").stdout):
        assert (row["status"], row["solved"], len(row)) == ("no tour", 13, 12)


def test_threads_are_those_that_worked(command):
    run = command("compare", 7, "--methods", "dfs,heuristic", "--format", "markdown")
    plain, ranked = (int(row["threads"]) for row in cells_of(run.stdout))
    assert (plain, ranked) == (min(cores(), 64), 1)


def test_boards_and_rules_are_told_apart(command, rules, tmp_path):
    (tmp_path / "a|b*.txt").write_text("#...\n....\n....\n")
    (tmp_path / "c.txt").write_text("....\n1...\n....\n")
    (tmp_path / "bo.py").write_text("def fewest(walk, square): return 0")
    methods = [f"{rules}:fewest", "bo.py:fewest"]
    line = ["compare", "--board", "a|b*.txt", "c.txt", "3x4", "--methods", ",".join(methods)]
    assert command(*line, "--summary", "-o", "race.md").stdout == ""
    rows = cells_of((tmp_path / "race.md").read_text())
    assert [(row["board"], row["start"], row["method"]) for row in rows] == [
        (*board, method)
        for board in [("", "0,0"), (r"a\|b\*.txt", "0,1"), ("c.txt", "1,0")]
        for method in methods
    ]
    command(*line, "-o", "race.csv")
    heading, first, *_ = (tmp_path / "race.csv").read_text().splitlines()
    assert heading == "rows,cols,start_row,start_col,method,status,nodes,backtracks,seconds"
    assert first.startswith("3,4,0,0,fewest,solved,12,")


def test_each_trial_and_closed_tours(command):
    line = "compare 6 --methods heuristic --closed --trials 3 --each --format markdown"
    rows = cells_of(command(*line.split()).stdout)
    for seed, row in zip(range(3), rows, strict=True):
        tour = kt.solve(6, method="heuristic", closed=True, ties="random", seed=seed)
        nodes = check(tour, 6, 6, closed=True).stats.nodes
        assert (row["trial"], row["nodes"]) == (str(seed + 1), f"{nodes:,}")


def test_depths(command, tmp_path):
    line = ["compare", "6", "--methods", "dfs,heuristic", "--depths", "--format"]
    *steps, total, status = cells_of(command(*line, "markdown", "--plot", "depths.svg").stdout)
    assert [row["dfs"] for row in steps] == [f"{nodes:,}" for nodes in kt.nodes_by_depth(6)]
    assert (total["dfs"], total["heuristic"], status["dfs"]) == ("601,020", "36", "solved")
    assert "heuristic: solved" in (tmp_path / "depths.svg").read_text()
    rows = json.loads(command(*line, "json").stdout)
    assert rows[-1] == {
        "board": "6x6",
        "method": "heuristic",
        "ties": "edge",
        "step": 36,
        "nodes": 1,
    }
    assert command(*line, "csv").stdout.startswith("board,method,ties,step,nodes\n6x6,dfs,,1,1\n")
