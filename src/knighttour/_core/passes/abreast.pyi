from ..graph import Graph
from .trials import Trials

class Passes(Trials):
    def __init__(self, graph: Graph, options: object) -> None: ...
