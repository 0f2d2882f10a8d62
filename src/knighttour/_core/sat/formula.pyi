from ..problem import Problem
from ..route import Route
from ..search import Search

class ClauseSearch(Search):
    def __init__(self, problem: Problem) -> None: ...
    def exclude(self, route: Route) -> None: ...
