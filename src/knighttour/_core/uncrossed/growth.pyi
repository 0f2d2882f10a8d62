from collections.abc import Iterator

from ..best.drawing import Drawing

class Growth:
    def __init__(
        self,
        drawing: Drawing,
        by_rows: bool,
        weights: tuple[int, int],
        beams: tuple[int, int],
        seed: int,
    ) -> None: ...
    def spread(self, tall: int, wide: int, overlap: int, is_even: bool) -> Iterator[int]: ...
