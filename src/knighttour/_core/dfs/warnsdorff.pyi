from ..problem import Problem
from ..search import Search

class HeuristicSearch(Search):
    def __init__(
        self, problem: Problem, ties: str, seed: int | None, one_pass: bool = False
    ) -> None: ...
