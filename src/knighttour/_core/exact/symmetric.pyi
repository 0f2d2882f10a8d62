from ..problem import Problem
from ..search import Search
from .images import Images

class SymmetricSearch(Search):
    def __init__(self, problem: Problem, images: Images, seed: int) -> None: ...
