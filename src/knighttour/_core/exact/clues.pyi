from ..problem import Problem
from .branching import BranchingSearch

class ClueSearch(BranchingSearch):
    def __init__(self, problem: Problem, seed: int) -> None: ...
