from ..problem import Problem
from .plain import PlainSearch

class RoundSearch(PlainSearch):
    def __init__(self, problem: Problem, order: bytes, threads: int) -> None: ...
