from ..exact.constraints import Constraints
from ..problem import Problem
from ..search import PathSearch

class PrunedSearch(PathSearch):
    def __init__(
        self, problem: Problem, cover: Constraints, options: object, by_rank: bool = False
    ) -> None: ...
