from ..goal import Goal
from ..route import Route
from ..watch import Watch

def mixed(goal: Goal, tour: Route, seed: int, watch: Watch) -> Route: ...
