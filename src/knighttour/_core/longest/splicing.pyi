from ..goal import Goal
from ..route import Route
from ..watch import Watch

class Splicing:
    def __init__(self, goal: Goal, seed: int) -> None: ...
    def lengthened(self, route: Route, bound: int, work: int, watch: Watch) -> Route: ...
