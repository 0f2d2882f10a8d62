"""The cases into which the tours with a group of symmetries fall, each a sweep of the quotient.

A *pivot* is a square that an isometry leaves in place, or a move that it reverses. A loop has two
or none, and an open tour one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from ..._core.frontier.quotient import Quotient
from ..._model.geometry.piece import side_of
from ..._model.geometry.symmetry import Isometry, after, group_of

if TYPE_CHECKING:
    from ..._core.frontier.layout import Layout
    from ..._core.frontier.quotient import Move
    from ..._core.goal import Goal
    from ..._core.watch import Watch
    from ..._model.task import Task

    _Pivots = list[Move]  # those of which one is an end; a square in place is a move to itself


class Cases:
    def __init__(self, task: Task, goal: Goal, group: list[Isometry], watch: Watch) -> None:
        self._task, self._group = task, group
        self._shifts = [member for member in group if len(group_of(member)) == len(group)]
        self._quotient = task.board.core(Quotient)(goal, group, self._shifts, watch)

    def layouts(self, forced: Iterable[Move]) -> list[Layout]:
        """Their tours are the task's that use these moves, each once whatever its direction.

        With any symmetry, an open tour is one that does not close.
        """
        task, quotient = self._task, self._quotient
        if task.closed and task.start and task.end:
            forced = [*forced, (task.start, task.end)]
        moves = set(map(quotient.least_image, forced))
        needed, others = self._pivots(moves)
        moves.difference_update(pivots[0] for pivots in needed)
        if not all(map(quotient.has_edge, moves)):
            return []
        cases = self._loops(needed, others) if task.closed else self._paths(needed or others)
        colour = side_of(next(task.board.each_square()), task.board.geometry.leaps[0])
        return [*filter(None, (quotient.layout(moves, each, colour) for each in cases))]

    def _paths(self, pivots: list[_Pivots]) -> Iterator[list[_Pivots]]:
        if len(self._group) == len(pivots) + 1 <= 2:
            yield pivots

    def _loops(self, needed: list[_Pivots], others: list[_Pivots]) -> Iterator[list[_Pivots]]:
        """No pivots, if one member can shift a loop; and each two whose keepers give the group."""
        if self._shifts and not needed and self._quotient.may_shift():
            yield []
        for more in combinations_with_replacement(others, max(2 - len(needed), 0)):
            pivots = [*needed, *more]
            keepers = [keeper for choice in pivots for keeper in self._keepers(choice[0])]
            if len(keepers) == 2 and len(group_of(*keepers)) == len(self._group):
                yield pivots

    def _pivots(self, forced: set[Move]) -> tuple[list[_Pivots], list[_Pivots]]:
        """Those that a tour must have, one by one, and the others by their kind."""
        needed, others = [[(at, at)] for at in self._quotient.fixed], defaultdict(list)
        for move in self._quotient.inner:
            if len(keepers := self._keepers(move)) == 1:
                if move in forced:
                    needed.append([move])
                else:
                    others[self._conjugacy_class(keepers[0])].append(move)
        return needed, list(others.values())

    def _keepers(self, move: Move) -> list[Isometry]:
        """The members that take it onto itself."""
        image = self._task.board.image
        return [each for each in self._group[1:] if {image(at, each) for at in move} == {*move}]

    def _conjugacy_class(self, member: Isometry) -> Isometry:
        """Its least member, which is the same for a pivot and its images."""
        group = self._group
        return min(c for c in group if any(after(c, g) == after(g, member) for g in group))
