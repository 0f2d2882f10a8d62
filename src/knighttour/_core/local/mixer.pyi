from ..problem import Problem
from ..route import Route
from ..watch import Watch

def mixed(problem: Problem, tour: Route, seed: int, watch: Watch) -> Route: ...
