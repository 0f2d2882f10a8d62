"""Seeded boards with holes: scattered ones, floor plans and silhouettes."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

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


def scattered_holes(size: int, count: int, seed: int) -> list[tuple[int, int]]:
    """As many of each colour, if the count is even."""
    chance = np.random.default_rng(seed)
    holes: set[tuple[int, int]] = set()
    while len(holes) < count:
        row, col = chance.integers(0, size, 2).tolist()
        if (row + col) % 2 == len(holes) % 2:
            holes.add((row, col))
    return sorted(holes)


def floor_plan(
    size: int, seed: int, room: int = 30, walls: range = range(1, 4), doors: range = range(1, 6)
) -> np.ndarray:
    """True on the floor. Each wall splits a room in two, and has a door or two."""
    chance, floor = np.random.default_rng(seed), np.ones((size, size), bool)
    rooms = [floor]
    while rooms:
        part = rooms.pop()
        part = part if len(part) >= part.shape[1] else part.T
        if len(part) < room * chance.uniform(1, 2):
            continue
        wall, thickness = chance.integers(len(part) // 3, 2 * len(part) // 3), chance.choice(walls)
        part[wall : wall + thickness] = False
        for width in chance.choice(doors, chance.integers(1, 3)):
            door = chance.integers(0, max(1, part.shape[1] - width))
            part[wall : wall + thickness, door : door + width] = True
        rooms += [part[:wall], part[wall + thickness :]]
    return floor


def balanced_plan(size: int, seed: int, room: int) -> np.ndarray:
    """Walls and doors of two squares by two, which leave the colours in balance."""
    halved = floor_plan(size // 2, seed, room // 2, range(1, 3), range(2, 5))
    return halved.repeat(2, axis=0).repeat(2, axis=1)


def silhouette(size: int, seed: int) -> np.ndarray:
    """True on a body with limbs that taper, and a few eyes."""
    chance = np.random.default_rng(seed)
    image = Image.new("1", (size, size))
    pen = ImageDraw.Draw(image)

    def disc(centre: np.ndarray, radius: float, is_set: bool = True) -> None:
        pen.ellipse([*(centre - radius) * size, *(centre + radius) * size], is_set)

    body = chance.uniform(0.3, 0.7, (5, 2))
    for centre in body:
        disc(centre, chance.uniform(0.1, 0.25))
    for _ in range(chance.integers(4, 10)):
        place, heading = chance.choice(body), chance.uniform(0, 2 * np.pi)
        for radius in np.linspace(chance.uniform(0.03, 0.08), chance.uniform(0.003, 0.02), 200):
            heading += chance.normal(0, 0.05)
            place = place + 0.0025 * np.array([np.cos(heading), np.sin(heading)])
            disc(place, radius)
    for centre in chance.uniform(0.3, 0.7, (chance.integers(0, 4), 2)):
        disc(centre, chance.uniform(0.01, 0.04), False)
    return np.array(image)
