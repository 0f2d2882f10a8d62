from ..engine import PathSearch
from ..goal import Goal
from ..propagate.constraints import Constraints

class PrunedSearch(PathSearch):
    def __init__(
        self, goal: Goal, 2-factor: Constraints, options: object, by_rank: bool = False
    ) -> None: ...
