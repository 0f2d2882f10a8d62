"""Boards that make a single engine stall, on fresh seeds unless KNIGHTTOUR_SEED repeats a run."""

import contextlib
import math
import os
import random
import statistics
import time

import families
import peers
import pytest
from measure import seconds
from oracle import check, has_cover

import knighttour as kt

SEED = int(os.environ.get("KNIGHTTOUR_SEED", time.time()))
BOARDS = 200


def solving_time(board, may_lack_a_tour=False, timeout=11):
    """To a right answer; giving up counts as for ever."""
    began = time.perf_counter()
    try:
        tour = kt.solve(board, timeout=timeout)
    except kt.SearchLimitError:
        return math.inf
    except kt.NoTourError:
        taken = time.perf_counter() - began
        assert may_lack_a_tour and lacks_a_tour(board), board
        return taken
    taken = time.perf_counter() - began
    check(tour, board.rows, board.cols, board.holes, board.clues, leaper=board.leaper)
    return taken


def lacks_a_tour(board):
    """By other means than `solve`'s."""
    if board.clues:
        return peers.cadical_on(board, 10**7).has_tour is False
    return not has_cover(board.rows, board.cols, board.holes, False) or kt.count(board) == 0


@pytest.mark.parametrize("family", families.FAMILIES, ids=lambda family: family.__name__)
def test_family(report, family):
    may_lack_a_tour = family in (families.misplaced_clue, families.narrow_with_holes)
    boards = (family(random.Random(SEED + number)) for number in range(BOARDS))
    times = [solving_time(board, may_lack_a_tour) for board in boards]
    share = 100 * sum(each < 1 for each in times) / BOARDS
    report.at_least(f"{family.__name__}, {BOARDS} from seed {SEED}, under 1 s", share, 99, "%")
    report.at_most("  the slowest", max(times), 10, "s")


@pytest.mark.parametrize("family", families.WIDER_FAMILIES, ids=lambda family: family.__name__)
def test_wider_family(report, family):
    times = [solving_time(family(random.Random(SEED + n)), timeout=2) for n in range(60)]
    share = 100 * sum(each < 2 for each in times) / len(times)
    report.at_least(f"{family.__name__}, 60 from seed {SEED}, under 2 s", share, 95, "%")
    report.note("  the median", statistics.median(times), "s")


def test_symmetric_shapes(report):
    def decide(board, symmetry):
        with contextlib.suppress(kt.NoTourError, kt.SearchLimitError):
            kt.solve(board, symmetry=symmetry, timeout=2)

    shapes = [families.symmetric_shape(random.Random(SEED + n)) for n in range(5 * BOARDS)]
    share = 100 * statistics.mean(seconds(lambda s=shape: decide(*s)) < 2 for shape in shapes)
    report.at_least(f"symmetric_shape, {len(shapes)} from seed {SEED}, under 2 s", share, 95, "%")


@pytest.mark.parametrize("side", [16, 20])
def test_dense_clues(report, side):
    ratios = []
    for seed in range(6):
        chance = random.Random(seed)
        path = families.mixed_tour(side, side, chance)
        board = kt.Board(side, clues=families.some_clues(path, round(0.3 * side * side), chance))
        theirs = peers.cadical_on(board, 100_000)
        assert theirs.has_tour is not False
        ratios.append(theirs.seconds / solving_time(board))
    work = f"{side}x{side}, 30% clues, against CaDiCaL"
    report.at_least(f"{work}, median", statistics.median(ratios), 1, "x")
    report.at_least("  the least", min(ratios), 1, "x")


def test_single_cases(report):
    tour = kt.solve(50, start=(20, 20), seed=3)
    hopeless = kt.Board(4, 12, clues={1: (0, 0), 11: (2, 6)})
    began = time.perf_counter()
    with pytest.raises(kt.NoTourError, match="4 rows"):
        kt.solve(hopeless)
    report.at_most("4x12, a start and a clue, no tour", time.perf_counter() - began, 0.1, "s")
    for work, board, most in [
        ("3x1000, 4 holes", kt.Board(3, 1000, holes=["1,182", "1,250", "1,443", "2,740"]), 0.5),
        ("50x50, 5 consecutive clues", kt.Board(50, clues={n + 1: tour[n] for n in range(5)}), 0.1),
        ("64x64, one clue", kt.Board(64, clues={2000: "a1"}), 0.1),
    ]:
        report.at_most(work, solving_time(board), most, "s")
    for size in "4x20", "3x60":
        report.at_most(f"first of tours({size})", seconds(lambda s=size: next(kt.tours(s))), 1, "s")


def test_uniqueness_and_listing(report):
    ratios, firsts = [], []
    for seed in range(10):
        chance = random.Random(seed)
        board = kt.Board(
            12, clues=families.some_clues(families.mixed_tour(12, 12, chance), 36, chance)
        )
        solving = solving_time(board)
        assert solving < math.inf
        ratios.append(seconds(lambda b=board: kt.count(b, limit=2)) / (2 * solving))
        firsts.append(seconds(lambda b=board: next(kt.tours(b))))
    report.at_most("12x12 puzzles, limit=2 / two solves, median", statistics.median(ratios), 3, "x")
    report.at_most("  first of tours, the slowest of 10", max(firsts), 1, "s")
