from ..goal import Goal
from .branching import BranchingSearch

class MergeSearch(BranchingSearch):
    def __init__(self, goal: Goal, seed: int, varied: bool = False) -> None: ...
