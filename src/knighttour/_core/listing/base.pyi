from ..engine import Search
from ..goal import Goal
from ..watch import Watch
from .batch import Batch

class Listing(Search):
    def __init__(
        self,
        goal: Goal,
        options: object,
        edge: tuple[tuple[int, int], tuple[int, int]] | None,
    ) -> None: ...
    def following(self, watch: Watch, work: int, most: int) -> Batch | None: ...
    def cut(self, length: int) -> None: ...
