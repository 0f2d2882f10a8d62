from collections.abc import Callable

from ..engine import Search
from ..goal import Goal

class PatchSearch(Search):
    def __init__(self, goal: Goal, options: object, guide: bytes | None = None) -> None: ...

def bottlenecks(
    goal: Goal, is_trusted: Callable[[tuple[int, int]], bool] | None
) -> list[tuple[int, int]]: ...
