"""Random boards with holes."""

from __future__ import annotations

import numpy as np

import knighttour as kt


def solvable_board(size: int, share: float, seed: int) -> kt.Board:
    """The first board that has a tour, of those with as many holes of each colour."""
    chance = np.random.default_rng(seed)
    colours = np.indices((size, size), np.int16).sum(axis=0, dtype=np.int16).ravel() % 2
    while True:
        holes = np.zeros(size * size, bool)
        for colour in 0, 1:
            squares = np.flatnonzero(colours == colour)
            holes[chance.choice(squares, round(share * len(squares)), replace=False)] = True
        board = kt.Board(size, holes=holes.reshape(size, size))
        try:
            kt.solve(board)
        except kt.NoTourError:
            continue
        return board
