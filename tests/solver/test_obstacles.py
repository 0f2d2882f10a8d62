"""Large boards with holes: the engine `patch`, and the causes that are named there."""

import random

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import check, every_tour, has_cover, random_puzzle
from shapes import balanced_plan, scattered_holes

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.proofs.knots import knots
from knighttour._core.watch import Watch
from knighttour._engines.solver import find_route
from knighttour._model.options import Options
from knighttour._model.task import read_task
from knighttour._proofs import obstacle


def holes_of(floor):
    return [tuple(hole) for hole in np.argwhere(~floor).tolist()]


def ends_for(chance, rows, cols, holes):
    """A request that the colours of an even board allow."""
    squares = ((chance.randrange(rows), chance.randrange(cols)) for _ in range(1000))
    free = [square for square in squares if square not in holes]
    start = free[0]
    end = next(square for square in free if (sum(square) + sum(start)) % 2)
    asked = [{}, {"start": start}, {"end": end}, {"start": start, "end": end}]
    return chance.choice([*asked, *({**ends, "closed": True} for ends in asked[:3])])


@settings(max_examples=effort(40, 600))
@given(st.integers(0, 10**6), st.sampled_from([(1, 2), (1, 2), (1, 4), (2, 3), (0, 1)]))
def test_it_agrees_with_the_complete_search(seed, leaper):
    chance = random.Random(seed)
    size = chance.randrange(46, 80, 2)
    holes = scattered_holes(size, 2 * chance.choice([1, 5, 30, 80]), seed)
    board, asked = kt.Board(size, holes=holes, leaper=leaper), ends_for(chance, size, size, holes)
    try:
        check(kt.solve(board, seed=seed, **asked), size, size, holes, leaper=leaper, **asked)
    except kt.NoTourError:
        task = read_task(shape_of(board), asked.get("start"), asked.get("end"), "closed" in asked)
        assert obstacle(task) or not find_route(task, Options("auto", is_steady=True), Watch())


@pytest.mark.parametrize("seed", range(effort(4, 40)))
def test_walls_and_rooms(seed):
    holes = holes_of(balanced_plan(400, seed, 30))
    asked = ends_for(random.Random(seed), 400, 400, set(holes))
    tour = check(kt.solve(kt.Board(400, holes=holes), **asked), 400, 400, holes, **asked)
    assert tour.stats.method == "patch"
    assert (tour.grid[tuple(tour.path.T)] == np.arange(1, len(tour) + 1)).all()
    assert np.count_nonzero(tour.grid) == len(tour)


def test_holes_of_one_colour_on_each_side():
    holes = [(row, 2 + row % 2) for row in range(10, 290, 7)]
    holes += [(row, 297 - row % 2) for row in range(10, 290, 7)]
    tour = check(kt.solve(kt.Board(300, holes=holes), closed=True), 300, 300, holes, closed=True)
    assert tour.stats.method == "patch"


def test_seeds_and_limits():
    board = kt.Board(60, holes=scattered_holes(60, 10, 1))
    assert kt.solve(board, seed=1) == kt.solve(board, seed=1) != kt.solve(board, seed=2)
    with pytest.raises(kt.SearchLimitError, match="after 100 nodes"):
        kt.solve(board, max_nodes=100)


def test_a_knot_is_named():
    """The holes leave b and c the same two moves, which close a loop."""
    b, c = (200, 200), (203, 203)
    board = kt.Board(400)
    holes = sorted({*board.moves(b), *board.moves(c)} - {(201, 202), (202, 201)})
    balance = sum(1 - 2 * (sum(hole) % 2) for hole in holes)
    holes += [(50, 10 + 10 * n + (balance > 0)) for n in range(abs(balance))]
    with pytest.raises(kt.NoTourError, match=r"around \S+ \(row 200, col 200\) have too few"):
        kt.solve(kt.Board(400, holes=holes), closed=True)
    check(kt.solve(kt.Board(400, holes=holes)), 400, 400, holes)


def test_a_room_with_too_many_squares_of_one_colour_is_named():
    floor = np.ones((120, 120), bool)
    floor[20:22, :22] = floor[:22, 20:22] = False
    floor[20:22, 9:11] = True
    floor[2:18:4, 2:18:4] = floor[50:66:4, 51:67:4] = False
    assert not has_cover(120, 120, holes_of(floor), closed=False)
    with pytest.raises(kt.NoTourError, match=r"\(row 1?\d, col 1?\d\).* need more moves"):
        kt.solve(kt.Board(120, holes=~floor))


@pytest.mark.parametrize("method", ["auto", "heuristic"])
def test_a_room_without_a_door_is_named(method):
    floor = np.ones((400, 400), bool)
    floor[100:102] = False
    with pytest.raises(kt.NoTourError, match="is cut off"):
        kt.solve(kt.Board(400, holes=~floor), method=method)


def test_a_knot_is_a_proof():
    chance, found = random.Random(5), 0
    for _ in range(effort(1500, 15000)):
        puzzle = {**random_puzzle(chance), "clues": {}}
        board = kt.Board(puzzle["rows"], puzzle["cols"], holes=puzzle["holes"])
        task = read_task(shape_of(board), puzzle.get("start"), puzzle.get("end"), puzzle["closed"])
        if task.board.squares > 2 and not obstacle(task) and knots(task.goal()):
            found += 1
            assert next(every_tour(**puzzle), None) is None, puzzle
    assert found > 5
