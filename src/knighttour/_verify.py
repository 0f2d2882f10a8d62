"""`verify`: check a tour that is given as values, and name its first wrong step."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays
from ._board import Board, as_board
from ._core.io.check import Fault, GridSorter, PathChecker
from ._core.route import Listed
from ._errors import InputError, InvalidTourError, Stats, shown
from ._limits import LONGEST_SIDE, VERIFY_SQUARES, require_memory
from ._notation import Square, coordinates, is_move
from ._tour import Tour, make_tour

if TYPE_CHECKING:
    from ._board import SizeLike
    from ._core.route import Route
    from ._notation import SquareLike

Numbers = NDArray[Any]

GIVEN = Stats("given", 0, 0, 0.0)
_PIECE = 1 << 20


def verify(
    tour: Tour | Iterable[SquareLike] | Iterable[Sequence[int]] | Numbers,
    board: Board | SizeLike | None = None,
) -> Tour:
    """Check a `Tour`, a sequence of squares, or a grid numbered from 1 or 0.

    Without `board`, it is the smallest full rectangle that holds the tour; so a grid's
    zeros are holes only if a `board` says so. Raises `InvalidTourError` for a wrong tour.
    """
    wanted = None if board is None else as_board(board)
    if isinstance(tour, Tour):
        wanted = wanted or tour.board
        _check_path(wanted, tour._route)
        if (wanted.rows, wanted.cols) != (tour.rows, tour.cols):
            return check_squares(tour.path, wanted)
        return _finish(wanted, tour._route, tour.stats)
    numbers = as_numbers(tour, wanted)
    if numbers.shape == (1, 1) or numbers.shape[1] != 2 or _is_two_column_grid(numbers, wanted):
        return check_grid(numbers, wanted)[0]
    return check_squares(numbers, wanted)


def _is_two_column_grid(numbers: Numbers, board: Board | None) -> bool:
    if board is None or numbers.shape != (board.rows, board.cols):
        return False
    return len(numbers) != board._squares or int(numbers[:, 1].max()) > 1


def as_numbers(values: Any, board: Board | None) -> Numbers:
    wanted = "a tour must be a sequence of squares or a grid of step numbers"
    if not hasattr(values, "__array__"):
        if not isinstance(values, Iterable) or isinstance(values, (bytes, dict, set)):
            raise InputError(f"{wanted}, not {shown(values)}")
        values = values.split() if isinstance(values, str) else list(values)
    elif (values := np.asarray(values)).dtype.kind in "UO" and values.ndim:
        values = values.tolist()
    if isinstance(values, list) and any(isinstance(item, str) for item in values):
        values = _from_names(values, board)
    try:
        numbers = np.asarray(values)
    except (ValueError, TypeError):
        raise InputError(f"{wanted}, but its rows differ in length") from None
    if not numbers.size:
        raise InputError("the tour is empty")
    if numbers.ndim != 2:
        raise InputError(f"{wanted}, not an array of shape {numbers.shape}")
    return whole_numbers(numbers)


def _from_names(squares: list[Any], board: Board | None) -> list[Square]:
    if board is not None:
        rows = board.rows
    else:
        rows = max(abs(coordinates(square, 0, "a square")[0]) for square in squares)
    return [coordinates(square, rows, "a square") for square in squares]


def whole_numbers(numbers: Numbers) -> Numbers:
    if numbers.dtype.kind in "iu":
        return numbers
    if numbers.dtype.kind != "f":
        raise InputError(f"a tour must hold whole numbers, not values of type {numbers.dtype}")
    with np.errstate(all="ignore"):
        whole: Numbers = numbers.astype(np.int64)
        wrong = numbers[whole != numbers]
    if wrong.size:
        raise InputError(f"a tour must hold whole numbers, not {wrong[0]}")
    return whole


def check_squares(pairs: Numbers, board: Board | None) -> Tour:
    """Verify (row, col) pairs. A loop may name its first square again at the end."""
    if pairs.dtype != np.int32:
        pairs = np.clip(pairs.astype(np.float64), -1 - LONGEST_SIDE, 1 + LONGEST_SIDE)
    path = np.ascontiguousarray(pairs, np.int32)
    board = board or _smallest_board(path)
    if len(path) - 1 == board._squares > 1 and (path[0] == path[-1]).all():
        (last, first) = path[-2:].tolist()
        path = path[:-1] if is_move(last, first) else path
    checker = _checker(board)
    fault = checker.feed(path)
    if fault or checker.accepted < board._squares:
        raise _first_fault(board, fault, checker.accepted, path, [path])
    return _finish(board, Listed(board.rows, board.cols, path), GIVEN)


def _smallest_board(path: Numbers) -> Board:
    rows, cols = (max(int(most) + 1, 1) for most in path.max(axis=0))
    if rows * cols > 4 * len(path) + 1024:
        # A slip of the pen must not make the board enormous: trust the sound beginning.
        wrong = np.flatnonzero(np.abs(np.diff(path.astype(np.int64), axis=0).prod(axis=1)) != 2)
        sound = path[: wrong[0] + 1] if wrong.size else path
        rows, cols = (max(int(most) + 1, 1) for most in sound.max(axis=0))
    return Board(rows, cols)


def check_grid(grid: Numbers, board: Board | None) -> tuple[Tour, int]:
    """Verify a numbered grid, and say whether it counts from 0 or from 1."""
    if board is None:
        board = Board(*grid.shape)
    elif grid.shape != (board.rows, board.cols):
        rows, cols = grid.shape
        raise InputError(f"the grid is {rows}x{cols}, but the board is {board.rows}x{board.cols}")
    _check_area(board)
    require_memory(4 * board._squares, "checking this grid", "check a smaller board")
    zeros = grid.size - np.count_nonzero(grid)
    if board._mask is not None:
        zeros = np.count_nonzero(grid[~board._hole_array()] == 0)
    failures = []
    # A lone 0 is either the first step or the one square that was never reached.
    for first_number in (0, 1) if zeros == 1 else (1,):
        try:
            return _check_numbering(grid, board, first_number), first_number
        except InvalidTourError as failure:
            failures.append(failure)
    raise max(failures, key=lambda failure: failure.step)


def _check_numbering(grid: Numbers, board: Board, first_number: int) -> Tour:
    if board._mask is not None:
        holes = board._hole_array()
        grid = np.where(holes & (grid == 0), -1, grid.astype(np.int64))
        if (on_holes := grid[holes]).max() > board._squares:
            step = board._squares + 1
            raise InvalidTourError(f"step {on_holes.max()} is on a hole", step)
    sorter = GridSorter(board.rows, board.cols, board._squares, first_number)
    tall = max(1, _PIECE // board.cols)
    for top in range(0, board.rows, tall):
        sorter.feed(np.ascontiguousarray(grid[top : top + tall], np.int64))
    route = sorter.finish()
    whole = route.length == board._squares
    _check_path(board, route, whole)
    if not whole:
        raise _number_fault(grid, board, route, first_number)
    return _finish(board, route, GIVEN)


def _number_fault(grid: Numbers, board: Board, route: Route, first: int) -> InvalidTourError:
    """Explain the first number that is missing or stands twice."""
    step, number = route.length + 1, route.length + first
    places = [board._describe(tuple(place)) for place in np.argwhere(grid == number)[:2].tolist()]
    before = board._describe(route.square(route.length - 1)) if route.length else None
    if places:
        message = f"step {step} stands twice: on {places[0]} and on {places[1]}"
    elif before is None:
        message = "step 1 is missing: no square has the first number"
    elif grid.max() > number:
        message = f"step {step} is missing: no square follows {before}, which is step {step - 1}"
    else:
        message = _stops_early(board, route.length, before)
    return InvalidTourError(message, step)


def _check_area(board: Board) -> None:
    if board.rows * board.cols > VERIFY_SQUARES:
        raise InputError(
            f"a {board.rows}x{board.cols} board is past the limit of {VERIFY_SQUARES:,} squares "
            "for checking a tour"
        )


def _checker(board: Board) -> PathChecker:
    _check_area(board)
    return PathChecker(board.rows, board.cols, board._mask)


def _check_path(board: Board, route: Route, must_be_whole: bool = True) -> None:
    checker, fault = _checker(board), Fault.NONE
    for piece in _arrays.pieces(route):
        if fault := checker.feed(piece):
            break
    if fault or (must_be_whole and checker.accepted < board._squares):
        path = make_tour(board, route, GIVEN)
        raise _first_fault(board, fault, checker.accepted, path, _arrays.pieces(route))


def _first_fault(
    board: Board, fault: Fault, accepted: int, path: Any, pieces: Iterable[Numbers]
) -> InvalidTourError:
    def name(position: int) -> str:
        row, col = path[position]
        return board._describe((int(row), int(col)))

    step = accepted + 1
    if not fault:
        return InvalidTourError(_stops_early(board, accepted, name(accepted - 1)), step)
    if fault == Fault.OFF_BOARD:
        problem = f"is off the board, which is {board.rows}x{board.cols}"
    elif fault == Fault.ON_HOLE:
        problem = "lands on a hole"
    elif fault == Fault.NO_MOVE:
        problem = "is not a knight's move"
    else:
        problem = (
            f"lands on a square visited twice, first at step {_step_of(path[accepted], pieces)}"
        )
    source = f"from {name(accepted - 1)} to" if accepted else "on"
    return InvalidTourError(f"step {step}, {source} {name(accepted)}, {problem}", step)


def _step_of(square: Any, pieces: Iterable[Numbers]) -> int:
    step = 1
    for piece in pieces:
        if (found := np.flatnonzero((piece == square).all(axis=1))).size:
            return step + int(found[0])
        step += len(piece)
    return step


def _stops_early(board: Board, length: int, last: str) -> str:
    return (
        f"step {length + 1} is missing: the tour stops early, on {last}, after {length:,} "
        f"of the {board._squares:,} squares of a {board.rows}x{board.cols} board"
    )


def _finish(board: Board, route: Route, stats: Stats) -> Tour:
    for step, square in board._clues.items():
        if (actual := route.square(step - 1)) != square:
            raise InvalidTourError(
                f"step {step} is on {board._describe(actual)}, "
                f"but its clue is on {board._describe(square)}",
                step,
            )
    return make_tour(board, route, stats)


def require_closed(tour: Tour) -> None:
    if not tour.closed:
        raise InvalidTourError(
            f"the tour is not closed: from its end, {tour.board._describe(tour.end)}, to its "
            f"start, {tour.board._describe(tour.start)}, is not a knight's move",
            len(tour) + 1,
        )
