from ..problem import Problem
from .trials import Trials

class PlanePasses(Trials):
    def __init__(self, problem: Problem) -> None: ...
