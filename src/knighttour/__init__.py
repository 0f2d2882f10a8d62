"""Find, count, check and watch knight's tours.

>>> import knighttour as kt
>>> kt.solve(8, start="b1", end="g1")
<Tour 8x8, open, from (7, 1) to (7, 6)>
"""

from ._board import Board
from ._errors import (
    InputError,
    InvalidTourError,
    KnightTourError,
    NoTourError,
    SearchLimitError,
    Stats,
)
from ._solver.solve import solve
from ._tour import Tour

__version__ = "1.0.0"
__all__ = [
    "Board",
    "InputError",
    "InvalidTourError",
    "KnightTourError",
    "NoTourError",
    "SearchLimitError",
    "Stats",
    "Tour",
    "count",
    "load",
    "solve",
    "tours",
    "verify",
]

for _error in KnightTourError, *KnightTourError.__subclasses__():
    _error.__module__ = __name__  # so that a traceback shows the public name

# These load on first use, so that solving a small board does not wait for numpy.
_LATER = {
    "count": "_solver.count",
    "tours": "_solver.count",
    "verify": "_verify",
    "load": "_readers.load",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._readers.load import load
    from ._solver.count import count, tours
    from ._verify import verify
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = __import__(_LATER[name], globals(), level=1, fromlist=[name])
        globals()[name] = function = getattr(module, name)
        return function

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


del TYPE_CHECKING
