from .arena import Arena

class Problem(Arena):
    def __init__(
        self,
        rows: int,
        cols: int,
        holes: bytes | None,
        start: tuple[int, int] | None,
        end: tuple[int, int] | None,
        closed: bool,
        clues: dict[int, tuple[int, int]] | None,
        leaper: tuple[int, int],
    ) -> None: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def squares(self) -> int: ...
