"""`puzzle` and `grade`."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, board_of, shape_of
from .._counting.puzzles import grade_of, make_puzzle
from .._model.options import new_watch
from .._model.task import read_task

if TYPE_CHECKING:
    from .._board import SizeLike


def puzzle(
    size_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    difficulty: str = "medium",
    closed: bool = False,
    seed: SupportsIndex | str | bytes | None = None,
    timeout: float | None = None,
) -> Board:
    """A board with clues that allow exactly one tour, and whose `grade` is `difficulty`.

    The board's own clues stay. With `closed`, the first and the last step are clues, a move apart.
    """
    task = read_task(shape_of(size_or_board, cols), None, None, closed)
    return board_of(make_puzzle(task, difficulty, seed, new_watch(None, timeout)).board)


def grade(board: Board, *, timeout: float | None = None) -> str:
    """One of easy, medium and hard, by the reasoning that the puzzle needs.

    Raises `NoTourError` if it has no solution, and `InputError` if it has several.
    """
    task, watch = read_task(shape_of(board), None, None, False), new_watch(None, timeout)
    return grade_of(task, watch)
