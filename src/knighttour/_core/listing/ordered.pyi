from ..watch import Watch
from .base import Listing

class OrderedListing(Listing):
    @property
    def counted(self) -> int: ...
    def count(self, watch: Watch, work: int, enough: int) -> bool: ...
