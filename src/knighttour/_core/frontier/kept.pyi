from collections.abc import Callable

from ..route import Route
from ..watch import Watch
from .layout import Layout
from .sweep import Sweep

class KeptSweep(Sweep):
    def __init__(self, layout: Layout, threads: int, counts: bool) -> None: ...
    def tour(
        self, below: Callable[[int], int], watch: Watch, sweep_all: Callable[[Sweep], None]
    ) -> Route | None: ...
