from .graph import Graph

def table(
    rows: int, cols: int, neighbours: dict[tuple[int, int], list[tuple[int, int] | None]]
) -> Graph: ...
