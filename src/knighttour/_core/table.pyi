from collections.abc import Sequence

from .graph import Graph

def table(
    rows: int,
    cols: int,
    holes: bytes | None,
    geometry: object,
    offsets: Sequence[tuple[int, int, int]],
) -> Graph: ...
def network(
    rows: int, cols: int, neighbours: dict[tuple[int, int], list[tuple[int, int]]]
) -> Graph: ...
