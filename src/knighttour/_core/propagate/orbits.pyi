from collections.abc import Iterable, Sequence

from ..problem import Problem
from .constraints import Constraints

def unmatched(problem: Problem, turn: Sequence[int]) -> tuple[int, int] | None: ...

class Images(Constraints):
    def __init__(
        self,
        turn: Sequence[int],
        pivot_counts: Iterable[int],
        given: Iterable[Iterable[tuple[int, int]]],
    ) -> None: ...
