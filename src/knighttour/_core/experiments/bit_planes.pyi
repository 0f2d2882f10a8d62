from ..goal import Goal
from .trials import Trials

class PlanePasses(Trials):
    def __init__(self, goal: Goal) -> None: ...
