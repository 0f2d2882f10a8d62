from ..exact.constraints import Constraints
from ..problem import Problem
from ..route import Route
from ..watch import Watch
from .pruned import PrunedSearch

class Listing(PrunedSearch):
    def __init__(
        self,
        problem: Problem,
        cover: Constraints,
        options: object,
        edge: tuple[tuple[int, int], tuple[int, int]] | None,
    ) -> None: ...
    def count(self, watch: Watch) -> int: ...
    def following(self, watch: Watch, most: int) -> list[tuple[Route, int]]: ...
