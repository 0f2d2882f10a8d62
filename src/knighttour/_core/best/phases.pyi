from ..striped import Striped
from .drawing import Drawing

class Phases:
    @property
    def drawing(self) -> Drawing: ...
    def route(self) -> Striped: ...
