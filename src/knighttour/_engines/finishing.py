"""A tour that begins with the user's own moves, or the step at which that hope was lost."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from .._core.listing.batch import Batch
from .._core.route import Listed, Route
from .._core.stretch import Stretched
from .._errors import InputError, NoTourError, SearchLimitError
from .._model import arrays
from .._model.options import Options
from .._model.task import Task
from .._model.walk import Walk
from .audit import audited
from .portfolio import first_tour
from .prefixes import rest_of
from .solver import cases, ruled_out, solve_task, why_exhausted, within_limits

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .._core.watch import Watch

_MOST_ROUNDS = 10  # for each question of where it was lost: about a second for each engine


class Prefix:
    def __init__(self, task: Task, squares: NDArray[np.int32]) -> None:
        """The squares are a legal path."""
        board, first = task.board, tuple(squares[0].tolist())
        if task.symmetry:
            raise InputError("prefix cannot be given with symmetry")
        if task.start not in (None, first) and 1 not in board.clues:
            raise InputError(
                f"the start is given as {board.describe(task.start)}, "
                f"but step 1 of the prefix is on {board.describe(first)}"
            )
        self._task, self.squares = task, squares
        self._places = (squares[:, 0].astype(np.int64) * board.cols + squares[:, 1]).data
        self.rest = rest_of(task, self._places)

    def finished(self, options: Options, watch: Watch, longest: bool) -> Walk:
        from .longest import longest_walk

        if len(self.squares) > 1 and (options.rule or options.stages or options.method == "blocks"):
            refused = (
                f"the rule {options.rule.name}" if options.rule else options.ties_name or "blocks"
            )
            raise InputError(f"prefix cannot be given with {refused}; use auto")
        if self.rest is None:
            raise self._no_tour(watch, longest)
        try:
            walk = (longest_walk if longest else solve_task)(self.rest, options, watch)
        except NoTourError:
            raise self._no_tour(watch, longest) from None
        except SearchLimitError as error:
            if error._route and error._route.length:
                error._route = self._joined(error._route, error._route.length)
                error._route.is_stuck = True
            raise
        route = audited(self.before(walk.route), self._task, longest)
        route.bound = walk.route.bound and walk.route.bound + route.length - len(walk)
        return Walk(self._task.board, route, walk.stats)

    def route(self) -> Route:
        return Listed(self._task.board.rows, self._task.board.cols, self.squares)

    def before(self, rest: Route) -> Route:
        """A tour of the rest, made whole."""
        returns = self.rest and self.rest.end is not None and self._task.end is None
        return self._joined(rest, rest.length - bool(returns))

    def batches(self, of_rest: Iterator[Batch]) -> Iterator[Batch]:
        """Listed tours of the rest, made whole."""
        graph = None
        for batch in of_rest:
            graph = graph or self._task.board.graph()
            yield batch.after(self._places[:-1], graph)

    def _joined(self, rest: Route, length: int) -> Route:
        """Before so many squares of the rest."""
        before = self.squares[:-1].copy()
        if (model := rest.model()) is None:
            squares = np.concatenate([before, arrays.squares(rest, range(length))])
            return Listed(rest.rows, rest.cols, squares)
        rows, cols, pairs, *bands = model
        for lines, its_bands in zip(before.T, bands, strict=True):
            for first, period, copies in its_bands:  # none of which holds a square of the prefix
                lines[lines >= first] -= period * (copies - 1)
        kept = memoryview(pairs)[: len(pairs) - 8 * (rest.length - length)]
        return Stretched(rows, cols, before.tobytes() + kept, *bands)

    def _no_tour(self, watch: Watch, longest: bool) -> NoTourError:
        if longest:
            return NoTourError("no path that begins with the prefix can end as asked")
        return NoTourError(self._why_lost(watch))

    def _why_lost(self, watch: Watch) -> str:
        """By bisection, as every beginning of a sound prefix is sound."""
        sound, lost, rest = -1, len(self.squares), self.rest
        with suppress(SearchLimitError, InputError):
            while lost - sound > 1:
                length = (sound + lost) // 2
                task = rest_of(self._task, self._places[:length]) if length else self._task
                if task and _has_tour(task, watch):
                    sound = length
                else:
                    lost, rest = length, task
        if not lost:
            return f"whatever the prefix, {ruled_out(self._task) or why_exhausted(self._task)}"
        place = self._task.board.describe(tuple(self.squares[lost - 1].tolist()))
        words = f"the prefix cannot be finished: it was lost at step {lost}, on {place}"
        words += ", or before" * (lost - sound > 1)
        if rest is None or rest.start in (rest.end, *rest.clues.values()):
            return f"{words}, which goes against a clue or the end"
        # Such a reason would number the steps from where the rest begins.
        if not (reason := ruled_out(rest)) or rest.clues or " step" in reason:
            return words
        back = " and back to the start" * (self._task.closed and not rest.closed)
        return f"{words}; for a tour from there over the squares that are left{back}, {reason}"


def _has_tour(task: Task, watch: Watch) -> bool:
    def work() -> bool:
        if ruled_out(task):
            return False
        return bool(first_tour(cases(task, "auto", watch), Options("auto"), watch, _MOST_ROUNDS))

    return within_limits(task, work, watch)
