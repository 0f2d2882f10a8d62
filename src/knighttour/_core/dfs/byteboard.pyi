from ..problem import Problem
from ..search import Search

class ByteBoardSearch(Search):
    def __init__(self, problem: Problem) -> None: ...
