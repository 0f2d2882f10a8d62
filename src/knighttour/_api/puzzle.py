"""`puzzle`, `grade` and `booklet`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, board_of, shape_of
from .._counting.puzzles import MOST_PUZZLES, grade_of, make_puzzle
from .._engines.solver import solve_task
from .._errors import InputError, NoTourError, shown
from .._model.options import Options, new_watch
from .._model.task import read_flag, read_task
from .._model.walk import Walk
from .._system.files import check_writable, file_name, write_whole

if TYPE_CHECKING:
    from os import PathLike

    from .._board import SizeLike
    from .._model.notation import SquareLike


def puzzle(
    size_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    difficulty: str = "medium",
    start: SquareLike | None = None,
    closed: bool = False,
    seed: SupportsIndex | str | bytes | None = None,
    timeout: float | None = None,
) -> Board:
    """A board with clues that allow exactly one tour, and whose `grade` is `difficulty`.

    The board's own clues stay, and `start` is one. With `closed`, the first and the last step are
    clues, a move apart.
    """
    task = read_task(shape_of(size_or_board, cols), start, None, closed)
    return board_of(make_puzzle(task, difficulty, seed, new_watch(None, timeout)).board)


def grade(board: Board, *, timeout: float | None = None) -> str:
    """One of easy, medium and hard, by the reasoning that the puzzle needs.

    Raises `NoTourError` if it has no solution, and `InputError` if it has several.
    """
    task, watch = read_task(shape_of(board), None, None, False), new_watch(None, timeout)
    return grade_of(task, watch)


def booklet(boards: Iterable[Board], path: str | PathLike[str], *, solutions: bool = True) -> None:
    """Save puzzles on A4 pages, as .pdf or .tex: numbered, graded, and then their solutions.

    Each must have exactly one, as for `grade`.
    """
    from .._io.write import format_of
    from .._io.write.booklet import check_booklet, write_booklet

    name, solutions = file_name(path), read_flag(solutions, "solutions")
    if not isinstance(boards, Iterable) or isinstance(boards, str):
        raise InputError(f"a booklet takes a list of boards, not {shown(boards)}")
    boards, format = list(islice(boards, MOST_PUZZLES + 1)), format_of(name)
    if not 0 < len(boards) <= MOST_PUZZLES:
        raise InputError(f"a booklet takes from 1 to {MOST_PUZZLES:,} puzzles")
    for number, board in enumerate(boards, 1):
        if not isinstance(board, Board):
            raise InputError(f"puzzle {number} must be a Board, not {shown(board)}")
        check_booklet(shape_of(board), format)
    check_writable(name)
    puzzles = [_solved(board, number) for number, board in enumerate(boards, 1)]
    write_whole(name, [write_booklet(puzzles, format, with_solutions=solutions)])


def _solved(board: Board, number: int) -> tuple[Walk, str]:
    try:
        task, watch = read_task(shape_of(board), None, None, False), new_watch(None, None)
        level = grade_of(task, watch)
        return solve_task(task, Options("auto"), watch), level
    except NoTourError as error:
        raise NoTourError(f"puzzle {number}: {error.reason}") from None
    except InputError as error:
        raise InputError(f"puzzle {number}: {error}") from None
