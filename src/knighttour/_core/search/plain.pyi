from ..engine import PathSearch
from ..problem import Problem

class PlainSearch(PathSearch):
    def __init__(self, problem: Problem, order: bytes) -> None: ...
