from collections.abc import Callable

class GaveUp(Exception): ...

def cpu_variant() -> str: ...

class Watch:
    nodes: int
    backtracks: int
    def __init__(
        self,
        max_nodes: int | None = None,
        timeout: float | None = None,
        report: Callable[[], object] | None = None,
    ) -> None: ...
    @property
    def seconds(self) -> float: ...
    def check(self) -> int: ...
