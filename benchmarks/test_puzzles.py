"""Boards with holes and clues, beside clingo and CaDiCaL."""

import random
import statistics
from pathlib import Path

import peers
import pytest
from measure import best, in_child
from oracle import check
from shapes import solvable_board

import knighttour as kt

PEER_SECONDS, PEER_CONFLICTS = 8, 200_000  # stopping a peer there can only flatter it


def compare(report, work, boards, peer):
    ratios = []
    for board in boards:
        tour = check(kt.solve(board), board.rows, board.cols, board.holes, board.clues)
        (ours,), theirs = best(lambda board=board: kt.solve(board), rounds=3), peer(board, tour)
        assert theirs.has_tour is not False
        ratios.append(theirs.seconds / ours)
    report.at_least(f"{work}, median", statistics.median(ratios), 1, "x")
    report.at_least("  the least", min(ratios), 1, "x")


def clingo(board, tour):
    return peers.clingo_on(board, tour.start, PEER_SECONDS)


def cadical(board, tour):
    return peers.cadical_on(board, PEER_CONFLICTS)


@pytest.mark.parametrize(("size", "each"), [(20, 3), (50, 1)])
def test_holes(report, one_core, size, each):
    boards = [solvable_board(size, share, n) for share in (0.05, 0.1, 0.15) for n in range(each)]
    compare(report, f"{size}x{size}, 5-15% holes, against clingo", boards, clingo)


@pytest.mark.parametrize("size", [8, 10])
def test_clues(report, one_core, size):
    boards = []
    for seed, share in enumerate([0.1, 0.2, 0.3, 0.4] * 3):
        chance = random.Random(seed)
        tour = kt.solve(size, start=(chance.randrange(size), chance.randrange(size)), seed=seed)
        steps = chance.sample(range(len(tour)), round(share * len(tour)))
        boards.append(kt.Board(size, clues={step + 1: tour[step] for step in steps}))
    compare(report, f"{size}x{size}, 10-40% clues, against CaDiCaL", boards, cadical)


def test_large_boards_with_holes(report, one_core):
    boards = [solvable_board(200, 0.05, seed) for seed in range(5)]
    slowest = max(best(*[lambda board=board: kt.solve(board) for board in boards], rounds=3))
    report.at_most("200x200, 5% holes, slowest of 5", slowest * 1000, 50, "ms")
    (time,), peak = in_child(
        f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n"
        "import knighttour, shapes\n"
        "boards = (shapes.solvable_board(1000, 0.01, seed) for seed in range(3))\n"
        "print(max(knighttour.solve(board).stats.seconds for board in boards))"
    )
    report.at_most("1000x1000, 1% holes, slowest of 3", float(time), 0.1, "s")
    report.at_most("  memory, whole process", peak, 200, "MB")
