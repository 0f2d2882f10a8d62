from ..route import Route

def narrow_tour(
    rows: int,
    cols: int,
    start: tuple[int, int],
    end: tuple[int, int] | None,
    closed: bool,
    seed: int,
) -> tuple[Route | None, int]: ...
