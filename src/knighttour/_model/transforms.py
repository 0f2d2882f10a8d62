"""A tour reversed, renumbered, turned or mirrored, on a board whose holes and clues follow it."""

from __future__ import annotations

from functools import cmp_to_key
from hashlib import sha256
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from .._core.derived.transformed import Transformed, compare_squares, first_visited
from .._core.route import Route
from .._errors import InputError
from .geometry import Geometry
from .limits import VERIFY_SQUARES
from .notation import Square, check_choice
from .shape import Shape, SparseMask
from .walk import BATCH, Walk


class Motion(NamedTuple):
    """Of layers, rows and columns: which each axis was before, and whether it is then flipped."""

    axes: tuple[int, ...] = (0, 1, 2)
    flips: tuple[int, ...] = (0, 0, 0)

    def after(self, other: Motion) -> Motion:
        flips = (flip ^ other.flips[axis] for axis, flip in zip(*self, strict=True))
        return Motion(tuple(other.axes[axis] for axis in self.axes), tuple(flips))

    def sides_of(self, board: Shape) -> tuple[int, ...]:
        sides = board.geometry.layers or 1, board.height, board.cols
        return tuple(sides[axis] for axis in self.axes)


STILL = Motion()
MOTIONS = {
    "quarter-turn": Motion((0, 2, 1), (0, 0, 1)),
    "half-turn": Motion(flips=(0, 1, 1)),
    "flip-rows": Motion(flips=(0, 1, 0)),
    "flip-cols": Motion(flips=(0, 0, 1)),
    "transpose": Motion((0, 2, 1)),
}


def backwards(tour: Walk) -> Walk:
    return _derived(tour, STILL, len(tour) - 1, -1)


def starting_at(tour: Walk, position: int) -> Walk:
    if position and not tour.closed:
        advice = "; reverse it to start at its end" * (position == len(tour) - 1)
        raise InputError(f"only a closed tour can start on another of its squares{advice}")
    return _derived(tour, STILL, position)


def transformed(tour: Walk, name: str) -> Walk:
    check_choice(name, MOTIONS, "transformation")
    if MOTIONS[name] not in _motions(tour.board.geometry):
        raise InputError(f"{name} is not for a {tour.board.geometry.noun}, as it moves the seam")
    return _derived(tour, MOTIONS[name])


def canonical(tour: Walk) -> Walk:
    """The image whose sides come first, and of those the one whose squares do."""
    board, motions = tour.board, _motions(tour.board.geometry)
    sides = min(motion.sides_of(board) for motion in motions)
    routes = {}
    for motion in (motion for motion in motions if motion.sides_of(board) == sides):
        first = first_visited(_route(tour, motion)) if tour.closed else 0
        for view in (motion, first, 1), (motion, first if tour.closed else len(tour) - 1, -1):
            routes[view] = _route(tour, *view)
    least = min(routes.values(), key=cmp_to_key(_compare))
    ties = [view for view, route in routes.items() if route is least or not _compare(route, least)]
    # Those of a symmetric tour, which its board may still tell apart.
    images = [_derived(tour, *view) for view in ties]
    return min(images, key=lambda image: (image.board.mask or b"", [*image.board.clues.items()]))


def fingerprint(tour: Walk) -> bytes:
    """A digest that tours share if they have one canonical form."""
    least = canonical(tour)
    digest = sha256(repr(least.board.sides).encode())
    for first in range(0, len(least), BATCH):
        digest.update(least.batch(first))
    return digest.digest()


def _compare(one: Route, other: Route) -> int:
    order = compare_squares(one, other, min(one.length, VERIFY_SQUARES))
    if not order and one.length > VERIFY_SQUARES:
        raise InputError(
            f"this tour is like one of its images, and past the limit of {VERIFY_SQUARES:,} "
            "squares for telling them apart"
        )
    return order


def _motions(geometry: Geometry) -> list[Motion]:
    """Those that take each axis to one of its kind."""
    is_box, twists = bool(geometry.layers), geometry.twists
    kinds = (
        (False, "plain" if is_box else "none"),
        (geometry.joins_rows, "turned over" if twists else "plain"),
        (geometry.joins_cols, "twisted" if twists else "plain"),
    )
    return [
        Motion(axes, flips)
        for axes in permutations(range(3))
        if tuple(kinds[axis] for axis in axes) == kinds
        for flips in product(range(1 + is_box), (0, 1), (0, 1))
    ]


def _route(tour: Walk, motion: Motion, first: int = 0, direction: int = 1) -> Route:
    """Always of the original, however many steps lead to it."""
    original, view = tour.route.derivation()
    layers, axes, flips, its_first, its_way = view or (
        tour.board.geometry.layers or 1,
        *STILL,
        0,
        1,
    )
    motion = motion.after(Motion(axes, flips))
    order = (its_first + its_way * first) % len(tour), its_way * direction
    is_unchanged = (motion, order) == (STILL, (0, 1))
    return original if is_unchanged else Transformed(original, layers, *motion, *order)


def _derived(tour: Walk, motion: Motion, first: int = 0, direction: int = 1) -> Walk:
    board, route = tour.board, _route(tour, motion, first, direction)
    clues: dict[int, Square] = {}
    for step in board.clues:
        # A board's last step is the end of any path, whatever that skips.
        position = (min(step, len(tour)) - 1 - first) * direction % len(tour)
        clues[board.squares if position == len(tour) - 1 else position + 1] = route.square(position)
    layers = board.geometry.layers and motion.sides_of(board)[0]
    geometry = Geometry(board.geometry.leaps, board.geometry.wrap, layers)
    mask = _moved_mask(board, motion)
    moved = Shape(route.rows, route.cols, mask, dict(sorted(clues.items())), geometry)
    return Walk(moved, route, tour.stats)


def _moved_mask(board: Shape, motion: Motion) -> bytes | None:
    if board.mask is None or motion == STILL:
        return board.mask
    sides = motion.sides_of(board)
    if isinstance(board.mask, SparseMask):
        holes = np.unravel_index(np.asarray(board.mask.places), STILL.sides_of(board))
        lines = [
            side - 1 - holes[axis] if flip else holes[axis]
            for side, axis, flip in zip(sides, *motion, strict=True)
        ]
        return SparseMask.of(np.ravel_multi_index(lines, sides).tolist())
    turned = board.hole_array().reshape(STILL.sides_of(board)).transpose(motion.axes)
    return np.flip(turned, tuple(np.flatnonzero(motion.flips))).tobytes()
