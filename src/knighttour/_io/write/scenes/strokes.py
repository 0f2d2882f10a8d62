"""The straight lines that show a tour's moves: cut at a window's edge, or in two at a seam."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...._model import arrays
from ...._model.shape import Shape
from ...._model.walk import Walk
from .panels import Panels

Array = NDArray[Any]


class Visits(NamedTuple):
    """In the order of the tour."""

    steps: Array
    squares: Array


class Strokes(NamedTuple):
    """In the order of the tour. Its closing move leaves from the last step."""

    steps: Array  # from which each leaves
    ends: Array  # two (x, y) for each, in squares, with the first one's centre at (0, 0)
    is_level: Array  # whether it stays within a layer


def visits_near(tour: Walk, panels: Panels) -> Visits:
    """Those in the window, and all from which a move may lead through it."""
    if (len(panels.rows), len(panels.cols)) == (tour.rows, tour.cols):
        return Visits(np.arange(1, len(tour) + 1), arrays.squares(tour.route, range(len(tour))))
    leap = tour.board.geometry.reach
    rows, cols = (
        range(max(0, lines.start - leap), min(whole, lines.stop + leap))
        for lines, whole in ((panels.rows, tour.rows), (panels.cols, tour.cols))
    )
    grid = arrays.steps(tour.route, rows, cols)
    steps, squares = grid[grid > 0], np.argwhere(grid) + np.array([rows.start, cols.start])
    if tour.board.geometry.wrap:  # a move may also come from beyond a seam
        beyond = np.setdiff1d((steps[:, None] + [-2, 0]) % len(tour) + 1, steps)
        theirs = np.array([tour.route.square(step - 1) for step in beyond.tolist()], int)
        steps, squares = np.r_[steps, beyond], np.r_[squares, theirs.reshape(-1, 2)]
    order = np.argsort(steps)
    return Visits(steps[order], squares[order])


def strokes_of(tour: Walk, panels: Panels, visits: Visits) -> Strokes:
    board, (steps, squares) = tour.board, visits
    if tour.closed and len(steps) and steps[0] == 1:
        steps, squares = np.r_[steps, len(tour) + 1], np.r_[squares, squares[:1]]
    is_move = np.diff(steps) == 1
    steps, sources, targets = steps[:-1][is_move], squares[:-1][is_move], squares[1:][is_move]
    is_level = sources[:, 0] // board.height == targets[:, 0] // board.height
    ends = np.stack([_centres(sources, panels), _centres(targets, panels)], axis=1)
    moves, across, offsets = targets - sources, *_across_seams(board, sources, targets)
    shows = np.ones(len(steps), bool)
    if (len(panels.rows), len(panels.cols)) != (tour.rows, tour.cols):
        ends, shows = _cut(sources, moves, panels)
    if len(across):
        ends[across], shows[across] = _cut(sources[across], offsets, panels)
        laps = (sources[across, 1] + offsets[:, 1]) // board.cols
        offsets[(laps % 2 == 1) & board.geometry.twists, 0] *= -1
        arrivals, they_show = _cut(targets[across], -offsets, panels)
        ends = np.insert(ends, across + 1, arrivals[:, ::-1], axis=0)
        shows = np.insert(shows, across + 1, they_show)
        steps, is_level = (np.insert(each, across + 1, each[across]) for each in (steps, is_level))
    return Strokes(steps[shows], ends[shows], is_level[shows])


def _centres(squares: Array, panels: Panels) -> Array:
    layers, rows = np.divmod(squares[:, 0], panels.layer_height)
    return np.stack(panels.place(layers, rows, squares[:, 1]), axis=1).astype(float)


def _across_seams(board: Shape, sources: Array, targets: Array) -> tuple[Array, Array]:
    """Which of the moves cross one, and the rows and columns that those go."""
    if not (board.geometry.wrap and len(sources)):
        return np.empty(0, int), np.empty((0, 2), int)
    pairs = np.stack([sources, targets], axis=1).astype(np.int32).tobytes()
    numbers = np.frombuffer(board.surface().numbers(pairs), np.int32)[::2]
    offsets = np.array(board.geometry.offsets())[numbers, 1:]
    landings = sources % [board.height, board.cols] + offsets
    across = np.flatnonzero(((landings < 0) | (landings >= [board.height, board.cols])).any(axis=1))
    return across, offsets[across]


def _cut(sources: Array, moves: Array, panels: Panels) -> tuple[Array, Array]:
    """The part of each move that lies within its first square's panel, and whether any does."""
    places = np.stack([sources[:, 0] % panels.layer_height, sources[:, 1]], axis=1)
    near = np.array([panels.rows.start, panels.cols.start]) - 0.5
    edges = np.array([near, near + np.array([panels.height, len(panels.cols)])])
    with np.errstate(divide="ignore"):  # a move along an edge meets it at infinity
        meetings = (edges[:, None] - places) / moves
    first = meetings.min(axis=0).max(axis=1).clip(0, 1)
    last = meetings.max(axis=0).min(axis=1).clip(0, 1)
    shares = np.stack([first, last], axis=1)[:, :, None]
    return _centres(sources, panels)[:, None] + shares * moves[:, None, ::-1], first < last
