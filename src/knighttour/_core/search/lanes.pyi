from ..goal import Goal
from .plain import PlainSearch

class RoundSearch(PlainSearch):
    def __init__(self, goal: Goal, order: bytes, threads: int) -> None: ...
