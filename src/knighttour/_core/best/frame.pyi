from collections.abc import Callable

from .phases import Phases
from .rims import Rim

def framed(
    rows: int,
    cols: int,
    start: tuple[int, int] | None,
    end: tuple[int, int] | None,
    closed: bool,
    geometry: object,
    catalogue: Callable[[], tuple[list[Rim], list[Rim]]],
    counts_turns: bool,
    seed: int,
) -> Phases | None: ...
