from ..problem import Problem
from ..route import Route
from ..search import Search

class HeuristicSearch(Search):
    def __init__(self, problem: Problem, ties: str, seed: int | None) -> None: ...
    def first_pass(self) -> Route | None: ...
