from collections.abc import Collection, Sequence

from ..goal import Goal

WIDEST: int
WIDEST_FRONTIER: int

class Layout: ...

class Rows(Layout):
    def __init__(self, goal: Goal, spare: Sequence[int]) -> None: ...

class Table(Layout):
    def __init__(
        self,
        edges: list[list[tuple[int, int, bool]]],
        colours: list[int],
        tails: Collection[int],
        spare: Sequence[int],
        twisted: bool,
    ) -> None: ...
