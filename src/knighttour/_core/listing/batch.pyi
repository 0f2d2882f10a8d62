from collections.abc import Iterator
from typing import TypeVar

from ..graph import Graph
from ..route import Route
from ..watch import Watch

_Tour = TypeVar("_Tour")

class Batch:
    @staticmethod
    def of_one_square(graph: Graph) -> Batch: ...
    def __len__(self) -> int: ...
    def one_by_one(self, order: bytes) -> Iterator[tuple[bytearray, Batch]]: ...
    def routes(self) -> list[Route]: ...
    def lines(self, names: list[bytes], count: int) -> bytes: ...

def each_tour(
    batches: Iterator[Batch], kind: type[_Tour], shape: object, watch: Watch
) -> Iterator[_Tour]: ...
