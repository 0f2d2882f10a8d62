from ..problem import Problem
from ..route import Route
from ..watch import Watch
from .pruned import PrunedSearch

class Listing(PrunedSearch):
    def __init__(
        self, problem: Problem, counting: bool, edge: tuple[tuple[int, int], tuple[int, int]] | None
    ) -> None: ...
    @property
    def counted(self) -> int: ...
    def following(self, watch: Watch, most: int) -> list[Route]: ...
