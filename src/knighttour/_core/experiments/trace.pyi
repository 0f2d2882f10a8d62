from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..engine import Outcome
from ..search.backtrack import Backtracking
from ..watch import Watch

class Event(NamedTuple):
    action: Literal["place", "take back"]
    step: int
    square: tuple[int, int]
    candidates: list[tuple[tuple[int, int], int]]

class Trace:
    def __init__(
        self, search: Backtracking, later: Iterator[Backtracking], watch: Watch
    ) -> None: ...
    @property
    def search(self) -> Backtracking: ...
    @property
    def outcome(self) -> Outcome: ...
    def unvisited_neighbours(self) -> list[list[int]]: ...
    def __iter__(self) -> Trace: ...
    def __next__(self) -> Event: ...
