from ..engine import PathSearch
from ..goal import Goal

class HeuristicSearch(PathSearch):
    def __init__(self, goal: Goal, options: object, one_pass: bool = False) -> None: ...
