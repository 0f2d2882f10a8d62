from ..engine import Search
from ..goal import Goal

class PatchSearch(Search):
    def __init__(self, goal: Goal, options: object) -> None: ...

def bottlenecks(goal: Goal) -> list[tuple[int, int]]: ...
