from ..exact.constraints import Constraints
from ..problem import Problem
from ..search import Search

class PrunedSearch(Search):
    def __init__(
        self, problem: Problem, cover: Constraints, ties: str | None = None, seed: int | None = None
    ) -> None: ...
