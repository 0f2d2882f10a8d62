from ..engine import Search
from ..goal import Goal
from .orbits import Orbits

class SymmetricSearch(Search):
    def __init__(self, goal: Goal, images: Orbits, seed: int) -> None: ...
