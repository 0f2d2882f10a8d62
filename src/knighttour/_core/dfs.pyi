from .problem import Problem
from .search import Search

def plain_search(problem: Problem) -> Search: ...
