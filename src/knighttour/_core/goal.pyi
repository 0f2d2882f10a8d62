from .graph import Graph

class Goal:
    def __init__(
        self,
        graph: Graph,
        start: tuple[int, int] | None = None,
        end: tuple[int, int] | None = None,
        closed: bool = False,
        clues: dict[int, tuple[int, int]] | None = None,
        symmetry: object = None,
    ) -> None: ...
    @property
    def graph(self) -> Graph: ...
    @property
    def parity(self) -> int | None: ...
