"""`solve`."""

from __future__ import annotations

from .._board import Board, shape_of
from .._engines.aims import aimed_walk, read_aim
from .._engines.solver import solve_task
from .._model.options import new_watch
from .._model.task import read_task
from .._tour import Tour, tour_of
from . import shortcuts
from .prefix import prefix_for
from .rules import options_for, with_its_errors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import SupportsIndex

    from numpy.typing import ArrayLike

    from .._board import SizeLike
    from .._model.notation import SquareLike
    from .._model.options import Progress
    from .prefix import PrefixLike
    from .rules import RuleLike


def solve(
    rows_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    method: str | RuleLike = "auto",
    ties: str | ArrayLike | RuleLike = "edge",
    seed: SupportsIndex | str | bytes | None = None,
    max_nodes: SupportsIndex | float | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    order: str | Sequence[Sequence[int]] | None = None,
    symmetry: str | None = None,
    longest: bool = False,
    prefix: PrefixLike | None = None,
    fewest: str | None = None,
    uncrossed: bool = False,
) -> Tour:
    """Find a knight's tour.

    Without `start`, it begins at (0, 0) unless the board, `end` or `symmetry` rule that out.
    `method` is "auto", "dfs", "pruned", "heuristic", "warnsdorff", "blocks", "random" or
    "uniform". `ties` is "edge", "order", "random", "pohl", "squirrel-cull" or an array of the
    board's shape, and `order` the eight moves or "wirth". `progress` is called with the `Stats`
    so far, about 20 times a second. `symmetry` is "half-turn", "quarter-turn" or "mirror", which
    must leave the tour's moves as they are.

    With `longest` it may skip squares: see the tour's `skipped`, `bound` and `optimal`. At a limit
    it then returns its best so far. `prefix` is the tour's first squares: a list, a text like
    "a1 b3", or a file.

    `fewest` is "crossings" or "turns", for the best tour that a set amount of work finds, and
    `uncrossed` asks for the longest path that never crosses itself. For both, `max_nodes` sets
    another amount of work, and a `timeout` may cut it short.

    `method` or `ties` may also be a rule of your own: a function of `(walk, square)`, whose
    lowest value is tried first.

    Raises `NoTourError` with a proof, `SearchLimitError` at `max_nodes` or after
    `timeout` seconds, and `InputError` for a bad argument.
    """
    key, is_bare = None, longest is uncrossed is False and prefix is fewest is None
    if is_bare and closed is False and end is order is symmetry is None:
        key = shortcuts.key_of(rows_or_board, cols, method, ties, seed)
        if (shortcut := shortcuts.kept.get(key)) is not None:
            tour: Tour | None = shortcut.tour(start, seed, new_watch(max_nodes, timeout, progress))
            if tour is not None:
                return tour
    task = read_task(shape_of(rows_or_board, cols), start, end, closed)
    if symmetry is not None:
        from .._proofs.symmetry import read_symmetry

        task = read_symmetry(task, symmetry)
    options = options_for(task, method, ties, seed, order)
    watch = new_watch(max_nodes, timeout, progress)
    if key is not None:
        shortcuts.note(key, task, options)
    if is_bare:
        return tour_of(with_its_errors(solve_task, task, options, watch))
    aim, begun = read_aim(longest, fewest, uncrossed), prefix_for(task, prefix)
    return tour_of(with_its_errors(aimed_walk, task, options, watch, aim, begun))
