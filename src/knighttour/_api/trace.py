"""`trace` and `nodes_by_depth`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, SupportsIndex

from .._board import Board, shape_of
from .._core.experiments.trace import Event, Trace
from .._engines.experiments.watching import tally_depths, trace_task
from .._errors import RuleFailure, SearchLimitError
from .._model.options import new_watch
from .._model.task import read_task
from .rules import options_for, with_its_errors

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .._board import SizeLike
    from .._model.notation import SquareLike
    from .._model.options import Progress
    from .rules import RuleLike


def trace(
    size_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    method: str | RuleLike = "heuristic",
    ties: str | ArrayLike | RuleLike = "edge",
    seed: SupportsIndex | None = None,
    max_nodes: SupportsIndex | float | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    order: str | Sequence[Sequence[int]] | None = None,
) -> Iterator[Event]:
    """Yield, lazily, an `(action, step, square, candidates)` for all that a search does.

    `action` is "place" or "take back", and `candidates` are the `(square, accessibility)` that
    it will try next, in order. The options are those of `solve`, for a depth-first method. It
    skips the proofs of "no tour", and just ends at a tour, at exhaustion or at a limit.
    """
    task = read_task(shape_of(size_or_board, cols), start, end, closed)
    options = options_for(task, method, ties, seed, order)
    return _events(trace_task(task, options, new_watch(max_nodes, timeout, progress)))


def _events(events: Trace) -> Iterator[Event]:
    try:
        yield from events
        return
    except SearchLimitError:
        return
    except RuleFailure as failure:
        error = failure.error
    raise error


def nodes_by_depth(
    size_or_board: SizeLike | Board,
    cols: SupportsIndex | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    method: str | RuleLike = "dfs",
    ties: str | ArrayLike | RuleLike = "edge",
    seed: SupportsIndex | None = None,
    max_nodes: SupportsIndex | float | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    order: str | Sequence[Sequence[int]] | None = None,
) -> list[int]:
    """How many squares a search places at step 1, 2 and so on, up to the deepest that it reaches.

    It is the search of `trace`, at full speed.
    """
    task = read_task(shape_of(size_or_board, cols), start, end, closed)
    options = options_for(task, method, ties, seed, order)
    return with_its_errors(tally_depths, task, options, new_watch(max_nodes, timeout, progress))[0]
