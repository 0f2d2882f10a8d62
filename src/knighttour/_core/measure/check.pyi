from enum import IntEnum

from ..route import Integers, Route

class Fault(IntEnum):
    NONE = 0
    OFF_BOARD = 1
    ON_HOLE = 2
    NO_MOVE = 3
    REVISIT = 4

class PathChecker:
    def __init__(self, rows: int, cols: int, holes: bytes | None, geometry: object) -> None: ...
    @property
    def accepted(self) -> int: ...
    def feed(self, squares: Integers) -> Fault: ...

class GridSorter:
    def __init__(self, rows: int, cols: int, squares: int, first_number: int) -> None: ...
    def feed(self, numbers: Integers) -> None: ...
    def finish(self) -> Route: ...
