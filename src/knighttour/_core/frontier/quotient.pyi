from collections.abc import Iterable
from typing import TypeAlias

from ..goal import Goal
from ..watch import Watch
from .layout import Layout

Move: TypeAlias = tuple[tuple[int, int], tuple[int, int]]
_Isometries: TypeAlias = list[tuple[int, int, int, int]]

class Quotient:
    def __init__(
        self, goal: Goal, group: _Isometries, shifts: _Isometries, watch: Watch
    ) -> None: ...
    @property
    def fixed(self) -> list[tuple[int, int]]: ...
    @property
    def inner(self) -> list[Move]: ...
    def least_image(self, move: Move) -> Move: ...
    def has_edge(self, move: Move) -> bool: ...
    def may_shift(self) -> bool: ...
    def layout(
        self, forced: Iterable[Move], pivots: list[list[Move]], first_colour: int
    ) -> Layout | None: ...
