from ..problem import Problem
from ..search import Search

class PlaneSearch(Search):
    def __init__(self, problem: Problem) -> None: ...
