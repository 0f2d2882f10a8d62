"""Random tours and puzzles."""

import pytest
from measure import COMMAND, best, in_child, process, seconds

import knighttour as kt


def test_random(report):
    (time,) = best(lambda: kt.solve(1000, method="random"), rounds=5)
    report.at_most("random 1000x1000, a square", time * 1000, 200, "ns")
    solve = "import knighttour; tour = knighttour.solve({}, method='random')"
    growth = in_child(solve.format(1000))[1] - in_child(solve.format(8))[1]
    report.at_most("  memory a square", growth, 40, "bytes")


def test_uniform(report):
    first, *later = (
        seconds(lambda n=n: kt.solve(6, 7, closed=True, method="uniform", seed=n))
        for n in range(101)
    )
    report.note("uniform closed 6x7, the first", first * 1000, "ms")
    report.note("  each of the next 100, from the kept sweep", sum(later) * 10, "ms")


def test_a_long_uniform_tour(report):
    solve = "import knighttour as kt; print(kt.solve(3, 3000, method='uniform').stats.seconds)"
    (time,), peak = in_child(solve)
    counting = seconds(lambda: kt.count(3, 3000, start=(0, 0)))
    report.at_most("uniform 3x3000 / counting its tours", float(time) / counting, 3, "x")
    report.at_most("  memory, whole process", peak, 150, "MB")


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_largest_puzzle(report, difficulty):
    report.note(
        f"{difficulty} puzzle 32x32", seconds(lambda: kt.puzzle(32, difficulty=difficulty)), "s"
    )


@pytest.mark.parametrize(("side", "most"), [(8, 0.2), (12, 0.2), (16, 0.5)])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_puzzles(report, side, most, difficulty):
    times = [seconds(lambda n=n: kt.puzzle(side, difficulty=difficulty, seed=n)) for n in range(20)]
    report.at_most(f"{difficulty} puzzle {side}x{side}, the slowest of 20", max(times), most, "s")


@pytest.mark.parametrize("board", ["8", "9", "8 --holes d4", "8 --leaper king"])
@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_a_booklet(report, tmp_path, board, difficulty):
    line = f"puzzle {board} --difficulty {difficulty} --count 100 -o"
    (time,) = best(process(COMMAND, *line.split(), str(tmp_path / "book.pdf")), rounds=2)
    report.at_most(f"knighttour {line} book.pdf", time, 3, "s")
