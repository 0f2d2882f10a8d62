"""Bounds on a knight's crossings, turns and uncrossed paths on a flat board.

A move's *tile* is the parallelogram of area 1 that has it as its long diagonal. Tiles lie within
the rectangle of the squares' centres. Two overlap only if their moves cross, and by at most a half.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .._model.shape import Shape
    from .._model.task import Task

_STRIP = 4  # lines beside a rim, which between them have two turns for each square of its length


def _room_for_tiles(board: Shape) -> int:
    return (board.rows - 1) * (board.cols - 1)


def most_uncrossed(task: Task) -> int:
    """In squares."""
    board = task.board
    return _room_for_tiles(board) + (not task.closed) if board.is_knights else board.squares


def least_crossings(task: Task) -> int:
    board = task.board
    moves = board.squares - (not task.closed)
    return max(2 * (moves - _room_for_tiles(board)), 0) if board.is_knights else 0


def least_turns(task: Task) -> int:
    """No line goes straight through a square of the rim. An end saves two turns in its strip."""
    board, ends = task.board, 0 if task.closed else 2
    short, long = sorted((board.rows, board.cols))
    if not board.is_knights:
        return 0
    if board.mask or short < 2 * _STRIP:
        inner = max(short - 2, 0) * max(long - 2, 0)
        return max(board.squares - inner - ends, 0)
    strips = 4 * (short + long) - 4 * _STRIP**2 - 4 * ends
    return max(strips, 2 * (short + long - 2) - ends, 4 * long - 2 * ends)


LEAST = {"crossings": least_crossings, "turns": least_turns}
