from ..engine import PathSearch
from ..problem import Problem
from ..propagate.constraints import Constraints

class PrunedSearch(PathSearch):
    def __init__(
        self, problem: Problem, cover: Constraints, options: object, by_rank: bool = False
    ) -> None: ...
