from .route import Route, Runs

class Striped(Route):
    def __init__(
        self, rows: int, cols: int, direction: tuple[int, int], runs: Runs, measures: dict[str, int]
    ) -> None: ...
    def starting_at(self, position: int) -> Striped: ...
