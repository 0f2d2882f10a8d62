from collections.abc import Callable

from .._errors import SearchLimitError, Stats

def is_checked_build() -> bool: ...
def cpu_variant() -> str: ...

class Watch:
    method: str
    waiter: int
    abandoned: bool
    nodes: int
    backtracks: int
    threads: int
    def __init__(
        self,
        max_nodes: int | None = None,
        timeout: float | None = None,
        progress: Callable[[Stats], object] | None = None,
    ) -> None: ...
    @property
    def seconds(self) -> float: ...
    @property
    def max_nodes(self) -> int: ...
    def stats(self) -> Stats: ...
    def gave_up(self, where: str) -> SearchLimitError: ...
    def check(self) -> int: ...
