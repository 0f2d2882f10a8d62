"""Seeded families of boards that make searches stall."""

from __future__ import annotations

import random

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


FAMILIES = [clue_puzzle, misplaced_clue, narrow_with_clues, narrow_with_holes]
