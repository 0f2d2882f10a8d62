from collections.abc import Callable

from ..problem import Problem
from .frontier import Sweep

class KeptSweep(Sweep):
    def __init__(
        self, problem: Problem, threads: int, spare_even: int, spare_odd: int, counts: bool
    ) -> None: ...
    def edges(self, below: Callable[[int], int]) -> list[tuple[int, int]] | None: ...
