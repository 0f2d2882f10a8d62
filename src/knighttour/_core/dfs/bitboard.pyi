from ..problem import Problem
from ..search import Search

class BitboardSearch(Search):
    def __init__(self, problem: Problem) -> None: ...
