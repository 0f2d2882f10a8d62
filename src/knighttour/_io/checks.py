"""Checks a path or a numbered grid, and names its first wrong step.

A `hint` is what to try if the tour seems to stop early. A `geometry` is for lack of a board.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any

import numpy as np

from .._core.measure.check import Fault, GridSorter, PathChecker
from .._core.route import Listed, Pairs, Route
from .._errors import InputError, InvalidTourError, Stats
from .._model import arrays
from .._model.geometry import CHESS, Geometry
from .._model.geometry.piece import one
from .._model.limits import LONGEST_SIDE, SEARCH_SQUARES, VERIFY_SQUARES
from .._model.notation import Square, describe, read_size
from .._model.shape import Shape, read_shape
from .._model.walk import Walk
from .._system.memory import require_memory
from .numbers import Numbers, are_moves, signed

GIVEN = Stats("given", 0, 0, 0.0)
_PIECE = 1 << 20


class Extent(Enum):
    """How much of the board a path must visit."""

    WHOLE = "all of it"
    PART = "any part"
    PREFIX = "any part, and it cannot close as it is still to go on"


def check_walk(tour: Walk, board: Shape, extent: Extent = Extent.WHOLE) -> Walk:
    if board.sides != tour.board.sides and (board.geometry.layers or tour.board.geometry.layers):
        return check_squares(_path_of(tour), board, extent=extent)
    _check_path(board, tour.route, extent == Extent.WHOLE)
    is_other = (board.mask, board.geometry) != (tour.board.mask, tour.board.geometry)
    if board.size != tour.board.size or ((tour.route.bound or tour.route.fewest) and is_other):
        # No bound holds there.
        return check_squares(_path_of(tour), board, extent=extent)
    return _finish(board, tour.route, tour.stats)


def _path_of(tour: Walk) -> Numbers:
    return arrays.public(arrays.squares(tour.route, range(len(tour))), tour.board)


def check_squares(
    pairs: Numbers,
    board: Shape | None,
    hint: str = "",
    geometry: Geometry = CHESS,
    extent: Extent = Extent.WHOLE,
) -> Walk:
    """Verify pairs, or a box's triples. A loop may name its first square again at the end."""
    if pairs.dtype != np.int32:
        pairs = np.clip(pairs.astype(np.float64), -1 - LONGEST_SIDE, 1 + LONGEST_SIDE)
    path = named = np.ascontiguousarray(pairs, np.int32)
    _check_axes(path.shape[1], board.geometry if board else geometry)
    board = board or _smallest_board(path, geometry)
    if board.geometry.layers:
        layer, row, col = named.T
        is_inside = ((named >= 0) & (named < board.sides)).all(axis=1)
        path = np.column_stack([np.where(is_inside, layer * board.height + row, -1), col])
    may_close = len(path) - 1 == board.squares > 1 or (extent == Extent.PART and len(path) > 3)
    if may_close and (path[0] == path[-1]).all():
        (last, first) = path[-2:].tolist()
        path = path[:-1] if board.is_move(last, first) else path
    if extent == Extent.PREFIX and board.area > SEARCH_SQUARES:
        return _check_on_vast(board, path)
    checker = _checker(board)
    fault = checker.feed(path)
    if fault or (extent == Extent.WHOLE and checker.accepted < board.squares):
        raise _first_fault(board, fault, checker.accepted, named.__getitem__, [named], hint)
    return _finish(board, Listed(board.rows, board.cols, path), GIVEN)


def _check_axes(axes: int, geometry: Geometry) -> None:
    if axes != (3 if geometry.layers else 2):
        raise InputError(
            f"the board is {'a' if geometry.layers else 'no'} box, "
            f"but the tour's squares have {'no' if geometry.layers else 'a'} layer"
        )


def _check_on_vast(board: Shape, path: Numbers) -> Walk:
    """With no memory by the square."""
    seen, before = set[Square](), None
    for accepted, square in enumerate(map(tuple, path.tolist())):
        if not (0 <= square[0] < board.rows and 0 <= square[1] < board.cols):
            fault = Fault.OFF_BOARD
        elif square in seen or not board.has(square):
            fault = Fault.REVISIT if square in seen else Fault.ON_HOLE
        elif before and not board.is_move(before, square):
            fault = Fault.NO_MOVE
        else:
            seen.add(before := square)
            continue
        raise _first_fault(board, fault, accepted, path.__getitem__, [path])
    return Walk(board, Pairs(board.rows, board.cols, path.tobytes()), GIVEN)


def _smallest_board(path: Numbers, geometry: Geometry) -> Shape:
    *_, rows, cols = (max(int(most) + 1, 1) for most in path.max(axis=0))
    if rows * cols > 4 * len(path) + 1024 and not geometry.layers:
        # A slip of the pen must not make the board enormous: trust the sound beginning.
        wrong = np.flatnonzero(~are_moves(path, geometry))
        sound = path[: wrong[0] + 1] if wrong.size else path
        rows, cols = (max(int(most) + 1, 1) for most in sound.max(axis=0))
    return read_shape(*read_size(rows, cols), geometry=geometry)


def check_grid(
    grid: Numbers,
    board: Shape | None,
    hint: str = "",
    geometry: Geometry = CHESS,
    extent: Extent = Extent.WHOLE,
) -> tuple[Walk, int]:
    """Verify a numbered grid, and say whether it counts from 0 or from 1."""
    _check_axes(grid.ndim, board.geometry if board else geometry)
    board = board or read_shape(grid.shape[-2], grid.shape[-1], geometry=geometry)
    if grid.shape != board.sides:
        size = "x".join(map(str, grid.shape))
        raise InputError(f"the grid is {size}, but the board is {board.size}")
    grid = grid.reshape(board.rows, board.cols)
    _check_area(board)
    require_memory(4 * board.squares, "checking this grid", "check a smaller board")
    zeros = grid.size - np.count_nonzero(grid)
    if board.mask is not None:
        zeros = np.count_nonzero(grid[~board.hole_array()] == 0)
    failures = []
    # A lone 0 is either the first step or the one square that was never reached.
    for first_number in (0, 1) if zeros == 1 else (1,):
        try:
            return _check_numbering(grid, board, first_number, hint, extent), first_number
        except InvalidTourError as failure:
            failures.append(failure)
    raise max(failures, key=lambda failure: failure.step)


def _check_numbering(
    grid: Numbers, board: Shape, first_number: int, hint: str, extent: Extent
) -> Walk:
    if board.mask is not None:
        holes = board.hole_array()
        grid = np.where(holes & (grid == 0), -1, signed(grid))
        if (on_holes := grid[holes]).max() > board.squares:
            step = board.squares + 1
            raise InvalidTourError(f"step {on_holes.max()} is on a hole", step)
    sorter = GridSorter(board.rows, board.cols, board.squares, first_number)
    tall = max(1, _PIECE // board.cols)
    for top in range(0, board.rows, tall):
        sorter.feed(np.ascontiguousarray(grid[top : top + tall], np.int64))
    route = sorter.finish()
    _check_path(board, route, False, first_number)
    wanted = board.squares if extent == Extent.WHOLE else np.count_nonzero(grid >= first_number)
    if route.length < max(wanted, 1):
        raise _number_fault(grid, board, route, first_number, hint)
    return _finish(board, route, GIVEN)


def _number_fault(
    grid: Numbers, board: Shape, route: Route, first: int, hint: str
) -> InvalidTourError:
    """Explain the first number that is missing or stands twice."""
    step, number = route.length + 1, route.length + first
    places = [board.describe(tuple(place)) for place in np.argwhere(grid == number)[:2].tolist()]
    before = board.describe(route.square(route.length - 1)) if route.length else None
    if places:
        message = f"{_step(number, first)} stands twice: on {places[0]} and on {places[1]}"
    elif before is None:
        message = f"{_step(number, first)} is missing: no square has the first number"
    elif grid.max() > number:
        message = (
            f"{_step(number, first)} is missing: no square follows {before}, step {number - 1}"
        )
    else:
        message = _stops_early(board, route.length, before, hint, first)
    return InvalidTourError(message, step)


def _check_area(board: Shape) -> None:
    if board.area > VERIFY_SQUARES:
        raise InputError(
            f"{board.words} is past the limit of {VERIFY_SQUARES:,} squares for checking a tour"
        )


def _checker(board: Shape) -> PathChecker:
    _check_area(board)
    return PathChecker(board.rows, board.cols, board.dense_mask(), board.geometry)


def _check_path(board: Shape, route: Route, must_be_whole: bool = True, first: int = 1) -> None:
    checker = _checker(board)
    fault = checker.feed_route(route)
    if fault or (must_be_whole and checker.accepted < board.squares):
        raise _first_fault(
            board, fault, checker.accepted, route.square, arrays.pieces(route), "", first
        )


def _first_fault(
    board: Shape,
    fault: Fault,
    accepted: int,
    square_at: Callable[[int], Any],
    pieces: Iterable[Numbers],
    hint: str = "",
    first: int = 1,
) -> InvalidTourError:
    def name(position: int) -> str:
        row, col, *more = square = tuple(map(int, square_at(position)))
        return describe(square, 0) if more else board.describe((row, col))

    step = accepted + 1
    if not fault:
        return InvalidTourError(_stops_early(board, accepted, name(accepted - 1), hint), step)
    if fault == Fault.OFF_BOARD:
        problem = f"is off the board, which is {board.size}"
    elif fault == Fault.ON_HOLE:
        problem = "lands on a hole"
    elif fault == Fault.NO_MOVE:
        problem = f"is not {one(board.leaper)}'s move"
    else:
        earlier = _step_of(square_at(accepted), pieces)
        problem = f"lands on a square visited twice, first at step {earlier}"
    source = f"from {name(accepted - 1)} to" if accepted else "on"
    named = _step(accepted + first, first)
    return InvalidTourError(f"{named}, {source} {name(accepted)}, {problem}", step)


def _step(number: int, first: int) -> str:
    """Messages use the file's own numbers; an error's `step` always counts from 1."""
    return f"step {number}" + " (counting from 0)" * (first == 0)


def _step_of(square: Any, pieces: Iterable[Numbers]) -> int:
    step = 1
    for piece in pieces:
        if (found := np.flatnonzero((piece == square).all(axis=1))).size:
            return step + int(found[0])
        step += len(piece)
    return step


def _stops_early(board: Shape, length: int, last: str, hint: str, first: int = 1) -> str:
    return (
        f"{_step(length + first, first)} is missing: the tour stops early, on {last}, after "
        f"{length:,} of the {board.squares:,} squares of {board.words}" + (hint and f" ({hint})")
    )


def _finish(board: Shape, route: Route, stats: Stats) -> Walk:
    for step, square in board.clues.items():
        step = route.length if step == board.squares else step  # the end, whatever it skips
        if step > route.length:
            raise InvalidTourError(f"step {step} is missing, but has a clue", route.length + 1)
        if (actual := route.square(step - 1)) != square:
            raise InvalidTourError(
                f"step {step} is on {board.describe(actual)}, "
                f"but its clue is on {board.describe(square)}",
                step,
            )
    return Walk(board, route, stats)


def require_closed(tour: Walk) -> None:
    if not tour.closed:
        raise InvalidTourError(
            f"the tour is not closed: from its end, {tour.board.describe(tour.end)}, to its "
            f"start, {tour.board.describe(tour.start)}, is not {one(tour.board.leaper)}'s move",
            len(tour) + 1,
        )


def require_ends(tour: Walk, start: object, end: object) -> None:
    for step, what, given, actual in (
        (1, "start", start, tour.start),
        (len(tour), "end", end, tour.end),
    ):
        read = tour.board.read if tour.board.geometry.layers else tour.board.coordinates
        if given is not None and (wanted := read(given, what)) != actual:
            raise InvalidTourError(
                f"the tour {what}s on {tour.board.describe(actual)}, "
                f"not on {tour.board.describe(wanted)}",
                step,
            )
