from ..problem import Problem
from ..search import PathSearch

class PlainSearch(PathSearch):
    def __init__(self, problem: Problem, order: bytes) -> None: ...
