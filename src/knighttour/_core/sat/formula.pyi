from ..engine import Search
from ..goal import Goal
from ..route import Route

class ClauseSearch(Search):
    def __init__(self, goal: Goal) -> None: ...
    def exclude(self, route: Route) -> None: ...
