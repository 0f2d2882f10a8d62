from ..problem import Problem
from ..search import PathSearch

class HeuristicSearch(PathSearch):
    def __init__(self, problem: Problem, options: object, one_pass: bool = False) -> None: ...
