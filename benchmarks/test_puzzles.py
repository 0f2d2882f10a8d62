"""Boards with holes and clues, beside OR-Tools CP-SAT."""

import random
import statistics
from pathlib import Path

import pytest
from measure import best, in_child, seconds
from ortools.sat.python import cp_model
from shapes import solvable_board

import knighttour as kt

CP_SAT_SECONDS = 8  # stopping it there can only flatter it


def cp_sat_seconds(board, start):
    """The time to solve the usual model: a circuit through an extra node. Building it is free."""
    squares = [(r, c) for r in range(board.rows) for c in range(board.cols) if board.moves((r, c))]
    node = {square: number for number, square in enumerate(squares, 1)}
    model, arcs, steps = cp_model.CpModel(), [], {}
    if board.clues:
        steps = {square: model.new_int_var(1, len(squares), "") for square in squares}
        model.add_all_different(steps.values())
        for step, square in board.clues.items():
            model.add(steps[square] == step)
    for square in squares:
        arcs.append((node[square], 0, model.new_bool_var("")))
        if start in (None, square):
            arcs.append((0, node[square], model.new_bool_var("")))
        for target in board.moves(square):
            arcs.append((node[square], node[target], used := model.new_bool_var("")))
            if steps:
                model.add(steps[target] == steps[square] + 1).only_enforce_if(used)
    model.add_circuit(arcs)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
    statuses = []
    time = seconds(lambda: statuses.append(solver.solve(model)))
    assert statuses[0] in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.UNKNOWN)
    return time


def compare(report, work, boards):
    ratios = []
    for board in boards:
        tour = kt.verify(kt.solve(board), board)
        (ours,) = best(lambda board=board: kt.solve(board), rounds=3)
        ratios.append(cp_sat_seconds(board, None if board.clues else tour.start) / ours)
    report.at_least(f"{work} against CP-SAT, median", statistics.median(ratios), 100, "x")
    report.at_least("  the least", min(ratios), 1, "x")


@pytest.mark.parametrize(("size", "each"), [(20, 3), (50, 1)])
def test_holes(report, size, each):
    boards = [solvable_board(size, share, n) for share in (0.05, 0.1, 0.15) for n in range(each)]
    compare(report, f"{size}x{size}, 5-15% holes,", boards)


@pytest.mark.parametrize("size", [8, 10])
def test_clues(report, size):
    boards = []
    for seed, share in enumerate([0.1, 0.2, 0.3, 0.4] * 3):
        chance = random.Random(seed)
        tour = kt.solve(size, start=(chance.randrange(size), chance.randrange(size)), seed=seed)
        steps = chance.sample(range(len(tour)), round(share * len(tour)))
        boards.append(kt.Board(size, clues={step + 1: tour[step] for step in steps}))
    compare(report, f"{size}x{size}, 10-40% clues,", boards)


def test_large_boards_with_holes(report):
    boards = [solvable_board(200, 0.05, seed) for seed in range(5)]
    slowest = max(best(*[lambda board=board: kt.solve(board) for board in boards], rounds=3))
    report.at_most("200x200, 5% holes, slowest of 5", slowest * 1000, 50, "ms")
    (time,), peak = in_child(
        f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n"
        "import knighttour, shapes\n"
        "boards = (shapes.solvable_board(1000, 0.01, seed) for seed in range(3))\n"
        "print(max(knighttour.solve(board).stats.seconds for board in boards))"
    )
    report.at_most("1000x1000, 1% holes, slowest of 3", float(time), 2, "s")
    report.at_most("  memory, whole process", peak, 200, "MB")
