from ..problem import Problem
from .branching import BranchingSearch

class MergeSearch(BranchingSearch):
    def __init__(self, problem: Problem, seed: int, varied: bool = False) -> None: ...
