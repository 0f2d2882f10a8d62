from collections.abc import Iterable, Sequence

from ..goal import Goal
from .constraints import Constraints

def unmatched(goal: Goal, turn: Sequence[int]) -> tuple[int, int] | None: ...

class Orbits(Constraints):
    def __init__(
        self,
        turn: Sequence[int],
        pivot_counts: Iterable[int],
        given: Iterable[Iterable[tuple[int, int]]],
    ) -> None: ...
