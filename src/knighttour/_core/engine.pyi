from typing import Final, Literal, TypeAlias

from .route import Route
from .watch import Watch

Outcome: TypeAlias = Literal[0, 1, 2, 3]
RUNNING: Final = 0
FOUND: Final = 1
EXHAUSTED: Final = 2
DECLINED: Final = 3
UNLIMITED: int

class Engine:
    route: Route
    ignores_limits: bool
    def advance(self, watch: Watch, work: int) -> Outcome: ...
    def exclude(self, route: Route) -> None: ...
    def standing(self) -> Route | None: ...

class Search(Engine): ...
