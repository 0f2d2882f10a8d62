from collections.abc import Iterable

from ..route import Bands, Route

def is_tour(
    route: Route, rows: int, cols: int, holes: bytes | None, leaper: tuple[int, int]
) -> bool: ...
def is_path(
    route: Route, rows: int, cols: int, holes: bytes | None, leaper: tuple[int, int]
) -> bool: ...
def missed_clue(route: Route, clues: dict[int, tuple[int, int]]) -> int: ...
def is_model_tour(
    rows: int,
    cols: int,
    model: bytes,
    row_bands: Bands,
    col_bands: Bands,
    holes: Iterable[tuple[int, int]] = (),
) -> bool: ...
