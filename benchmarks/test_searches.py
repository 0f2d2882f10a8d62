"""Plain, pruned and heuristic DFS, against each other and against pure Python."""

import compileall
import contextlib
import sys

import baseline
import peers
import pytest
from measure import COMMAND, best, in_child, process
from oracle import check, squares_of

import knighttour as kt

JAVA_HEURISTIC_NODES = 4142
EVERY_START = squares_of(8, 8)


@pytest.mark.parametrize("method", ["dfs", "pruned", "heuristic", "python dfs", "python heuristic"])
@pytest.mark.parametrize(("size", "start"), [(5, (0, 0)), (5, (2, 2)), (5, (4, 4)), (6, (0, 0))])
def test_methods(benchmark, size, start, method):
    benchmark.group = f"{size}x{size} from {start}"
    if method.startswith("python"):
        grid = benchmark.pedantic(baseline.search, (size, start, "heuristic" in method), rounds=2)
    else:
        options = {"start": start, "method": method}
        grid = benchmark.pedantic(kt.solve, (size,), options, rounds=20, warmup_rounds=1).grid
    check(kt.verify(grid), size, size, start=start)


@pytest.mark.parametrize("method", ["pruned", "heuristic", "blocks"])
@pytest.mark.parametrize("size", [8, 20, 100])
def test_larger_boards(benchmark, size, method):
    benchmark.group = f"{size}x{size} from (0, 0)"
    tour = benchmark.pedantic(kt.solve, (size,), {"method": method}, rounds=10, warmup_rounds=1)
    check(tour, size, size, start=(0, 0))


def test_dfs(report, monkeypatch):
    assert kt.solve(7, method="dfs").stats.nodes == 236_775_436
    (on_all,) = best(process(COMMAND, "7", "--method", "dfs"), rounds=10)
    monkeypatch.setenv("KNIGHTTOUR_THREADS", "1")
    (ours,) = best(process(COMMAND, "7", "--method", "dfs"), rounds=10)
    report.note("knighttour 7 --method dfs, the whole process, on all cores", on_all * 1000, "ms")
    report.note("  on one", ours * 1000, "ms")
    report.against(
        "the textbook in C", ours, best(lambda: peers.textbook("dfs", (7,)), rounds=2)[0]
    )
    report.against("the textbook Java", ours, peers.outside("java dfs"), 100)


@pytest.mark.parametrize(
    ("size", "start"), [("5x5", (0, 1)), ("5x7", (0, 1)), ("9x9", (0, 1)), ("301x301", (0, 1))]
)
def test_a_fair_race(report, one_core, size, start):
    """No tour starts on this colour."""
    rows = {}

    def run(method, ties=None):
        options = {"starts": [start], "ties": ties, "max_nodes": 10**8}
        return lambda: rows.update({ties: kt.compare([size], [method], **options)[0]})

    every = [run("heuristic", ties) for ties in ("edge", "order", "random", "pohl")]
    plain, *ranked = best(run("dfs"), *every, rounds=5)
    assert len({row.nodes for row in rows.values()}) == 1
    report.at_most(f"heuristic / dfs backtracking on {size}", max(ranked) / plain, 1.5, "x")


def test_heuristic_by_compare(report):
    assert sum(row.solved for row in kt.compare(8, "heuristic", starts="all")) == 64
    ours, textbook = best(
        lambda: kt.compare([8], ["heuristic"], starts="all"),
        lambda: peers.textbook("passes", (8,), 64, 1, 0),
        rounds=2000,
    )
    report.note("heuristic, 64 starts of 8x8 by compare", ours * 1e6, "us")
    report.against("the textbook in C", ours, textbook)
    report.against("the textbook Java", ours, peers.outside("java heuristic"), 3)


@pytest.mark.parametrize(
    "board",
    [*map(kt.Board, (8, 9, 16, 32, 33)), kt.Board(9, holes=["e5"]), kt.Board(16, leaper=(1, 4))],
    ids=repr,
)
def test_trials(report, one_core, board):
    side, nodes = board.rows, {}
    trials = 6 * 10**7 // side**2
    ours, textbook = best(
        lambda: nodes.update(ours=kt.compare([board], ["warnsdorff"], trials=trials)[0].nodes),
        lambda: nodes.update(textbook=peers.textbook("passes", (side,), 1, trials // 10, 1)),
        rounds=3,
    )
    each = ours / nodes["ours"]
    report.note(f"random trials of warnsdorff on {board!r}, a node", each * 1e9, "ns")
    report.against("the textbook in C, on the full board", each, textbook / nodes["textbook"], 18)
    if side == 8:
        java = peers.outside("java heuristic")
        report.against("the textbook Java", each, java and java / JAVA_HEURISTIC_NODES, 20)


@pytest.mark.parametrize("side", [8, 10])
def test_heuristic_by_solve(report, one_core, side):
    starts = squares_of(side, side)
    requests = [{"board": side, "start": start} for start in starts]
    for start, tour in zip(starts, kt.solve_many(requests, method="heuristic"), strict=True):
        check(tour, side, side, start=start)
    ours, together, textbook = best(
        lambda: [kt.solve(side, start=start, method="heuristic") for start in starts],
        lambda: kt.solve_many(requests, method="heuristic"),
        lambda: peers.textbook("passes", (side,), len(starts), 1, 0),
        rounds=500,
    )
    report.note(f"heuristic, every start of {side}x{side} by solve", ours * 1e6, "us")
    report.against("the textbook in C", ours, textbook, 1)
    report.note("  by solve_many", together * 1e6, "us")
    report.against("the textbook in C", together, textbook, 3)
    if side == 8:
        report.against("the textbook Java", ours, peers.outside("java heuristic"))


def test_solve_many_on_all_cores(report):
    for name, requests in [
        (
            "long",
            [{"board": 300, "closed": True, "method": "random", "seed": n} for n in range(16)],
        ),
        ("short", [{"board": 8, "closed": True, "seed": n} for n in range(2000)]),
    ]:
        together, alone = best(
            lambda every=requests: kt.solve_many(every),
            lambda every=requests: [kt.solve(**_as_arguments(each)) for each in every],
            rounds=5,
        )
        report.note(f"solve_many against a loop, {name} requests", alone / together, "x")


def _as_arguments(request):
    return {"rows_or_board" if name == "board" else name: value for name, value in request.items()}


def centre_last(walk, square):
    return walk.accessibility(square), -abs(square[0] - walk.board.rows / 2)


def fewest(walk, square):
    return walk.accessibility(square)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("rule", [centre_last, fewest])
def test_a_rule(report, rule, closed):
    """An open tour takes 64 nodes, and a closed one more than the limit."""

    def solve(method):
        with contextlib.suppress(kt.SearchLimitError):
            kt.solve(8, method=method, closed=closed, max_nodes=10**5)

    calls = []
    solve(lambda walk, square: calls.append((walk, square)) or rule(walk, square))
    # A walk knows the square that it last asked about at a glance, as it does in each real call.
    walk, square = calls[-1]

    def call_alone():
        for _ in calls:
            rule(walk, square)

    ours, bare = best(lambda: solve(rule), call_alone, rounds=10**6 // len(calls))
    report.at_most(f"{rule.__name__} on 8x8 / its {len(calls):,} calls", ours / bare, 2, "x")


def test_a_rule_that_reads_the_path(report):
    def rule(walk, square):
        return len(walk.path), walk.accessibility(square)

    def run(side):
        return lambda: kt.compare(side, rule, max_nodes=side**2 // 2)

    small, large = best(run(30), run(300), rounds=5)
    report.at_most("a rule on walk.path, a node, 300x300 / 30x30", large / small / 100, 2, "x")


def test_depths(report, one_core):
    tallied, plain = best(
        lambda: kt.nodes_by_depth(7), lambda: kt.solve(7, method="dfs"), rounds=15
    )
    report.at_most("nodes_by_depth(7) / dfs", tallied / plain, 1.2, "x")


def test_heuristic_scales(report):
    works = [lambda n=n: kt.solve(n, method="heuristic") for n in (100, 1000)]
    small, large = best(*works, rounds=20)
    report.at_most("heuristic, time a square, 1000x1000 / 100x100", large / small / 100, 1.5, "x")
    assert peers.textbook("passes", (1000,), 1, 1, 0) == 10**6
    ours, textbook = best(works[1], lambda: peers.textbook("passes", (1000,), 1, 1, 0), rounds=15)
    report.note("heuristic 1000x1000, a square", ours * 1000, "ns")
    report.against("the textbook in C", ours, textbook, 7)
    solve = "import knighttour; tour = knighttour.solve({}, method='heuristic')"
    growth = in_child(solve.format(1000))[1] - in_child(solve.format(8))[1]
    report.at_most("heuristic 1000x1000, memory a square", growth, 16, "bytes")


def test_pruned(report):
    (time,) = best(lambda: [kt.solve(8, start=s, method="pruned") for s in EVERY_START], rounds=5)
    report.at_most("pruned, 64 starts of 8x8", time * 1000, 1000, "ms")


def test_whole_call(report):
    ours, python = best(
        lambda: [kt.solve(8) for _ in range(10)],
        lambda: [baseline.search(8, (0, 0), True) for _ in range(10)],
        rounds=100,
    )
    report.at_least("solve(8) against pure-Python Warnsdorff", python / ours, 20, "x")


def test_start_up(report):
    compileall.compile_dir(kt.__path__[0], quiet=1)  # as pip does, but for an editable install
    works = process(COMMAND, "8"), process(COMMAND, "8", "--start", "b1")
    ours, with_options, bare = best(*works, process(sys.executable, "-c", "pass"), rounds=40)
    report.at_most("knighttour 8 / python -c pass", ours / bare, 2.5, "x")
    report.note("  with options", with_options / bare, "x")
