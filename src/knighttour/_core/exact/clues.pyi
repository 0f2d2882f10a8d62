from .branching import BranchingSearch
from ..problem import Problem

class ClueSearch(BranchingSearch):
    def __init__(self, problem: Problem, seed: int) -> None: ...
