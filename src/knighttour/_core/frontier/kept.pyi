from collections.abc import Callable

from .layout import Layout
from .sweep import Sweep

class KeptSweep(Sweep):
    def __init__(self, layout: Layout, threads: int, counts: bool) -> None: ...
    def edges(self, below: Callable[[int], int]) -> list[tuple[int, int]] | None: ...
