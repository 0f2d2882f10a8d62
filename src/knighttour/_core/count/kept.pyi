from collections.abc import Callable

from .frontier import Sweep
from .layout import Layout

class KeptSweep(Sweep):
    def __init__(self, layout: Layout, threads: int, counts: bool) -> None: ...
    def edges(self, below: Callable[[int], int]) -> list[tuple[int, int]] | None: ...
