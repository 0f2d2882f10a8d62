from .route import Bands, Route

class Stretched(Route):
    def __init__(
        self, rows: int, cols: int, model: bytes, row_bands: Bands, col_bands: Bands
    ) -> None: ...
