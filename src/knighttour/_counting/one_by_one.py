"""Counts tours by finding them, where a sweep cannot or a few are enough."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from .._core.listing.ordered import OrderedListing
from .._engines.listing import Steering, each_direction, list_task, listed_cases
from .._engines.portfolio import Portfolio
from .._engines.registry import HEAVY, check_size
from .._engines.solver import find_route
from .._model.options import Options
from .._model.task import Task
from .._model.walk import Walk
from .._proofs import obstacle

if TYPE_CHECKING:
    from .._core.route import Route
    from .._core.watch import Watch
    from .._model.geometry.symmetry import Isometry

NO_LIMIT = 2**63
_COMPARED_SQUARES = 1000


def each_solution(task: Task, watch: Watch) -> Iterator[Route]:
    """The tours of a clue puzzle, by the engines that solve it; each loop once."""
    options = Options("auto")
    for direction, edge in each_direction(task, options.order):
        if edge is not None:  # the other end of the move is one step on, or one back
            step = next(step for step, square in direction.pins().items() if square == edge[0])
            direction = direction.pinned(
                step + 1 if step < task.board.squares else step - 1, edge[1]
            )
        if not obstacle(direction):
            yield from Portfolio(direction, options).each_tour(watch)


def by_seeds(task: Task, most: int, watch: Watch) -> int:
    """How many different tours some seeds give, which is a bound from below."""
    seen = set()
    for seed in range(3 * most):
        if (route := find_route(task, Options("auto", seed=seed), watch)) is None:
            break
        walk = Walk(task.board, route, watch.stats())
        seen.add(_outline(walk, task.closed))
        if len(seen) == most:
            break
    return len(seen)


def _outline(tour: Walk, is_loop: bool) -> frozenset[object]:
    """What it does on the board's first squares; the same for each numbering of a loop."""
    board, route = tour.board, tour.route
    corner = list(islice(board.each_square(), _COMPARED_SQUARES))
    steps = [route.step(*square) for square in corner]
    if not is_loop:
        return frozenset(enumerate(steps))
    onward = (route.square(step % len(tour)) for step in steps)
    back = (route.square((step - 2) % len(tour)) for step in steps)
    return frozenset(zip(corner, map(frozenset, zip(onward, back, strict=True)), strict=True))


def by_listing(task: Task, most: int, watch: Watch, gives_way: Callable[[], bool] = bool) -> int:
    """At least `most`, if there are that many; -1 as soon as it `gives_way`."""
    options, total = Options("pruned"), 0
    if task.symmetry:  # one tour may come up in two ways, so they must be seen
        for batch in list_task(task, None, watch):
            if (total := total + len(batch)) >= most:
                break
            if gives_way():
                return -1
        return total
    check_size(task, HEAVY)
    for case in listed_cases(task, options, watch):
        steering = Steering(OrderedListing, case, options, watch)
        listing, before = steering.listing, 0
        while not listing.count(watch, steering.patience, most - total):
            if gives_way():
                return -1
            if before == (before := listing.counted):
                steering.out_of_dead_end()
        if (total := total + listing.counted) >= most:
            break
    return total


def distinct_by_listing(task: Task, isometries: list[Isometry], watch: Watch) -> int:
    """Only for a line or a few squares, where a loop has no other loop beside it."""
    board, forms = task.board, set()
    for batch in list_task(task, None, watch):
        for route in batch.routes():
            tour = list(Walk(board, route, watch.stats()))
            images = [
                tuple(board.image(square, isometry) for square in tour) for isometry in isometries
            ]
            forms.add(min(image[::way] for image in images for way in (1, -1)))
    return len(forms)
