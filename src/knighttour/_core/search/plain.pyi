from ..engine import PathSearch
from ..goal import Goal

class PlainSearch(PathSearch):
    def __init__(self, goal: Goal, order: bytes) -> None: ...
