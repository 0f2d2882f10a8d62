"""Understands a table of numbers: a numbered grid, coordinate pairs, or one flat list."""

from __future__ import annotations

import re

import numpy as np

from ...._errors import InputError, InvalidTourError
from ...._model.geometry import Geometry
from ...._model.notation import read_size
from ...._model.shape import Shape, read_shape
from ...numbers import Numbers, signed, size_if_pasted
from .candidate import Reading

HOLE = -(2**31)  # these two stand for marks in an array of numbers
UNVISITED = HOLE + 1

OTHER_SQUARES_HINT = "if the other squares are holes, give the board with --board or --holes"


def table_readings(
    table: Numbers, board: Shape | None, hole_mark: str | None, source: str = "", marks: str = ""
) -> list[Reading]:
    """`marks` is one of those that `UNVISITED` stands for, if there is any."""
    rows, cols = table.shape
    fits = board is not None and table.shape == (board.rows, board.cols)
    if table.size > 1 and not fits and not marks and int(table.min()) != HOLE:
        if cols == 3 and rows > 3 and _counts_up(table[:, 0]):
            return pair_readings(table[:, 1:], board, source)
        if cols == 4 and rows > 4 and (table[1:, :2] == table[:-1, 2:]).mean() > 0.9:
            return pair_readings(table.reshape(-1, 2), board, source)
        if cols == 2:
            return pair_readings(table, board, source)
        if 1 in table.shape or (board is not None and table.size == board.area):
            return flat_readings(table.ravel(), board, hole_mark, source)
    return [grid_reading(table, board, hole_mark, source, marks)]


def _counts_up(column: Numbers) -> bool:
    return int(column[0]) in (0, 1) and bool((np.diff(column) == 1).all())


def grid_reading(
    grid: Numbers, board: Shape | None, hole_mark: str | None, source: str, marks: str = ""
) -> Reading:
    least = int(grid.min())
    holes = grid == HOLE if least == HOLE else None
    if hole_mark is not None and re.fullmatch(r"-?\d+", hole_mark):
        holes = grid == int(hole_mark)
    if holes is not None and holes.any():
        grid = np.where(holes, UNVISITED, signed(grid))
        if board is None or (board.mask is None and board.sides in (grid.shape, grid.shape[1:])):
            clues = board and {step: board.public(square) for step, square in board.clues.items()}
            *layers, rows, cols = grid.shape
            board = read_shape(rows, cols, holes, clues, Geometry(layers=next(iter(layers), None)))
    hint = ""
    if hole_mark is None and (marks or UNVISITED < least <= 0):
        mark = marks.strip() if marks else str(least)
        named = repr(mark) if mark else "an empty cell"
        hint = f"{named} was read as unvisited; if it marks holes, say --hole-mark={mark}"
    return Reading(f"{source}a numbered grid", grid, True, board, hint)


def pair_readings(
    pairs: Numbers, board: Shape | None, source: str = "", has_header: bool = False
) -> list[Reading]:
    pairs = without_repeats(signed(pairs))
    firsts = (1, 0) if pairs.min() >= 1 else (0,)
    orders = [("(row, col)", pairs)]
    if board is not None and board.rows != board.cols:
        orders.append(("(col, row)", pairs[:, ::-1]))
    return [
        Reading(
            f"{source}{order} pairs from {first}",
            path - first if first else path,
            False,
            board,
            OTHER_SQUARES_HINT,
            is_last_resort=has_header and path is not pairs,
        )
        for order, path in orders
        for first in firsts
    ]


def triple_readings(triples: Numbers, board: Shape | None) -> list[Reading]:
    words = "(layer, row, col) triples from"
    return [
        Reading(f"{words} {first}", signed(triples) - first, False, board, OTHER_SQUARES_HINT)
        for first in ((1, 0) if triples.min() >= 1 else (0,))
    ]


def name_readings(names: Numbers, board: Shape | None) -> list[Reading]:
    """`names` has each square's file, from 0, and its rank."""
    cols, ranks = names.T
    rows = board.rows if board else _within_reach(ranks)
    path = names[:, ::-1] * np.array([-1, 1], names.dtype)
    path[:, 0] += rows
    if board is None and ranks.min() > 0:
        board = Shape(*read_size(rows, _within_reach(cols) + 1))
    return [Reading("chess names", without_repeats(path), False, board, OTHER_SQUARES_HINT)]


def _within_reach(lines: Numbers) -> int:
    """The highest, unless it is a slip of the pen that no knight could reach."""
    return int(lines.max(initial=0, where=lines <= int(lines.min()) + 2 * len(lines)))


def without_repeats(path: Numbers) -> Numbers:
    """Moves written as from and to name each square twice."""
    if len(path) < 4 or len(path) % 2:
        return path
    joined = (path[1:-1:2] == path[2::2]).all(axis=1)
    if joined.mean() <= 0.5:
        return path
    if not joined.all():
        step = int(np.argmin(joined)) + 3
        raise InvalidTourError(
            f"the move to step {step} does not leave from where the move before it ended", step
        )
    return np.concatenate([path[:1], path[1::2]])


def flat_readings(
    numbers: Numbers, board: Shape | None, hole_mark: str | None, source: str = ""
) -> list[Reading]:
    if board is None and (size := size_if_pasted(numbers)):
        raise InputError(
            f"the file is one flat list of {len(numbers):,} numbers, which looks like a grid of "
            f"{size} that is pasted row by row; to read it so, say --size {size}"
        )
    if board is None:
        raise InputError(
            f"the file is one flat list of {len(numbers):,} numbers, which does not show "
            "the board's shape; give it with --size"
        )
    numbers = numbers.astype(np.int64)
    readings = [
        Reading(
            f"{source}square indices from {first}, row by row",
            np.stack(np.divmod(numbers - first, board.cols), axis=1),
            False,
            board,
        )
        for first in ((1, 0) if numbers.min() >= 1 else (0,))
    ]
    if len(numbers) == board.area:
        grid = numbers.reshape(board.rows, board.cols)
        readings.append(
            grid_reading(grid, board, hole_mark, f"{source}a flat list that is, row by row, ")
        )
    return readings
