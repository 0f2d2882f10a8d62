from ..engine import PathSearch
from ..problem import Problem

class HeuristicSearch(PathSearch):
    def __init__(self, problem: Problem, options: object, one_pass: bool = False) -> None: ...
