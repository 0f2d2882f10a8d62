from ..engine import Search
from ..problem import Problem
from ..route import Route

class ClauseSearch(Search):
    def __init__(self, problem: Problem) -> None: ...
    def exclude(self, route: Route) -> None: ...
