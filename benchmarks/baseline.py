"""The two searches as one would first write them in Python."""

from __future__ import annotations

Square = tuple[int, int]

MOVES = [(-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1)]


def free_neighbours(grid: list[list[int]], row: int, col: int) -> list[Square]:
    size = len(grid)
    return [
        (row + down, col + right)
        for down, right in MOVES
        if 0 <= row + down < size and 0 <= col + right < size and not grid[row + down][col + right]
    ]


def search(size: int, start: Square, warnsdorff: bool) -> list[list[int]]:
    grid = [[0] * size for _ in range(size)]

    def visit(row: int, col: int, step: int) -> bool:
        grid[row][col] = step
        if step == size * size:
            return True
        options = free_neighbours(grid, row, col)
        if warnsdorff:
            options.sort(key=lambda square: len(free_neighbours(grid, *square)))
        for square in options:
            if visit(*square, step + 1):
                return True
        grid[row][col] = 0
        return False

    visit(*start, 1)
    return grid
