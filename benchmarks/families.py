"""Seeded families of boards that make searches stall."""

from __future__ import annotations

import random
from contextlib import suppress

import numpy as np

import knighttour as kt

Square = tuple[int, int]


def mixed_tour(rows: int, cols: int, chance: random.Random) -> list[Square]:
    """A tour whose ends have wandered all over it, turning its pieces round as they went."""
    board, path = kt.Board(rows, cols), list(kt.solve(rows, cols, seed=chance.randrange(2**32)))
    moves = {square: board.moves(square) for square in path}
    for turn in range(60 * len(path)):
        if turn % len(path) == 0:
            path.reverse()
        cut = path.index(chance.choice(moves[path[-1]])) + 1
        path[cut:] = path[: cut - 1 : -1]
    return path


def some_clues(path: list[Square], count: int, chance: random.Random) -> dict[int, Square]:
    return {step + 1: path[step] for step in chance.sample(range(len(path)), count)}


def clue_puzzle(chance: random.Random) -> kt.Board:
    side = chance.randint(8, 20)
    count = round(chance.uniform(0.05, 0.5) * side * side)
    return kt.Board(side, clues=some_clues(mixed_tour(side, side, chance), count, chance))


def misplaced_clue(chance: random.Random) -> kt.Board:
    """One clue is moved to a nearby square of its colour."""
    board = clue_puzzle(chance)
    clues = board.clues
    step = chance.choice(sorted(clues))
    near = {other for square in board.moves(clues[step]) for other in board.moves(square)}
    clues[step] = chance.choice(sorted(near - set(clues.values())) or [clues[step]])
    return kt.Board(board.rows, clues=clues)


def narrow_with_clues(chance: random.Random) -> kt.Board:
    rows, cols = chance.randint(3, 6), chance.randint(10, 50)
    path = mixed_tour(rows, cols, chance)
    return kt.Board(rows, cols, clues=some_clues(path, chance.randint(1, 4), chance))


def narrow_with_holes(chance: random.Random) -> kt.Board:
    rows, cols = chance.randint(3, 6), chance.randint(20, 1000)
    squares = [(row, col) for row in range(rows) for col in range(cols)]
    count = chance.randint(1, 6)
    holes = [chance.sample([s for s in squares if sum(s) % 2 == n], count) for n in (0, 1)]
    return kt.Board(rows, cols, holes=holes[0] + holes[1])


def cut_from_a_tour(
    chance: random.Random, side: int, count: float, leaper: str | tuple[int, int] = "knight"
) -> kt.Board:
    board = kt.Board(side, leaper=leaper)
    while True:  # a start in the corner, which is tried first, would flatter the solver
        with suppress(kt.NoTourError):
            start, seed = (chance.randrange(side), chance.randrange(side)), chance.getrandbits(32)
            path = list(kt.solve(board, start=start, method="random", seed=seed))
            break
    return kt.Board(side, clues=some_clues(path, round(count), chance), leaper=leaper)


def leapers_puzzle(chance: random.Random, leaper: str | tuple[int, int]) -> kt.Board:
    side = chance.choice([10, 14, 15, 16] if leaper == "zebra" else [10, 12, 14, 15, 16])
    return cut_from_a_tour(chance, side, chance.uniform(0.05, 0.3) * side * side, leaper)


def zebra(chance: random.Random) -> kt.Board:
    return leapers_puzzle(chance, "zebra")


def giraffe(chance: random.Random) -> kt.Board:
    return leapers_puzzle(chance, "giraffe")


def wazir(chance: random.Random) -> kt.Board:
    return leapers_puzzle(chance, (0, 1))


def larger(chance: random.Random) -> kt.Board:
    side = chance.randint(20, 30)
    return cut_from_a_tour(chance, side, chance.uniform(0.05, 0.5) * side * side)


def large_and_dense(chance: random.Random) -> kt.Board:
    side = chance.randint(30, 64)
    return cut_from_a_tour(chance, side, chance.uniform(0.2, 0.5) * side * side)


def large_with_few_clues(chance: random.Random) -> kt.Board:
    return cut_from_a_tour(chance, chance.randint(40, 64), chance.randint(2, 20))


def symmetric_shape(chance: random.Random) -> tuple[kt.Board, str]:
    """A ring, a board with walls, or one with scattered holes; of those that have some tour."""
    while True:
        symmetry = chance.choice(["half-turn", "half-turn", "mirror", "quarter-turn"])
        rows = chance.randint(10, 90)
        cols = (
            rows if symmetry == "quarter-turn" or chance.random() < 0.5 else chance.randint(10, 90)
        )
        holes = chance.choice([ring, walls, scattered])(rows, cols, chance)
        if symmetry == "quarter-turn":
            holes |= np.rot90(holes)
        holes |= holes[::-1] if symmetry == "mirror" else holes[::-1, ::-1]
        with suppress(kt.KnightTourError):
            kt.solve(board := kt.Board(rows, cols, holes=holes), max_nodes=10 * rows * cols)
            return board, symmetry


def ring(rows: int, cols: int, chance: random.Random) -> np.ndarray:
    down, across = np.ogrid[-1 : 1 : rows * 1j, -1 : 1 : cols * 1j]
    radius = np.linalg.norm(np.broadcast_arrays(down, across), chance.choice([1, 2, 4]), axis=0)
    return (radius > 1.02) | (radius < 1 - chance.uniform(7, 16) / min(rows, cols))


def walls(rows: int, cols: int, chance: random.Random) -> np.ndarray:
    holes = np.zeros((rows, cols), bool)
    for _ in range(chance.randint(1, 4)):
        top, left = chance.randrange(rows // 2), chance.randrange(cols)
        holes[top : top + chance.randrange(rows), left : left + chance.randint(1, 3)] = True
    return holes


def scattered(rows: int, cols: int, chance: random.Random) -> np.ndarray:
    return np.random.default_rng(chance.getrandbits(32)).random((rows, cols)) < chance.uniform(
        0, 0.04
    )


FAMILIES = [clue_puzzle, misplaced_clue, narrow_with_clues, narrow_with_holes]
WIDER_FAMILIES = [zebra, giraffe, wazir, larger, large_and_dense, large_with_few_clues]
