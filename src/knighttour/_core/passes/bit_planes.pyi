from ..graph import Graph
from .trials import Trials

class PlanePasses(Trials):
    def __init__(self, graph: Graph) -> None: ...
