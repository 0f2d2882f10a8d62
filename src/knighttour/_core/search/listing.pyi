from ..goal import Goal
from ..propagate.constraints import Constraints
from ..watch import Watch
from .batch import Batch
from .pruned import PrunedSearch

class Listing(PrunedSearch):
    def __init__(
        self,
        goal: Goal,
        2-factor: Constraints,
        options: object,
        edge: tuple[tuple[int, int], tuple[int, int]] | None,
    ) -> None: ...
    @property
    def counted(self) -> int: ...
    def count(self, watch: Watch, work: int, enough: int) -> bool: ...
    def following(self, watch: Watch, work: int, most: int) -> Batch | None: ...
    def cut(self, length: int) -> None: ...
