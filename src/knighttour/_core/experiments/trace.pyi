from collections.abc import Iterator
from typing import Any

from ..engine import Search

class Trace:
    def __init__(self, search: Search, later: Iterator[Search]) -> None: ...
    @property
    def status(self) -> str: ...
    def events(self, count: int) -> list[list[Any]]: ...
