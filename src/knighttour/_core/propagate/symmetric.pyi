from ..engine import Search
from ..problem import Problem
from .orbits import Images

class SymmetricSearch(Search):
    def __init__(self, problem: Problem, images: Images, seed: int) -> None: ...
