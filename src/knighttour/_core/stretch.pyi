from .route import Route

class Stretched(Route):
    def __init__(
        self,
        rows: int,
        cols: int,
        model: bytes,
        row_bands: list[tuple[int, int, int]],
        col_bands: list[tuple[int, int, int]],
    ) -> None: ...
