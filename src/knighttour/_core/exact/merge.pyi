from .branching import BranchingSearch
from ..problem import Problem

class MergeSearch(BranchingSearch):
    def __init__(self, problem: Problem, seed: int, varied: bool = False) -> None: ...
