"""Find, count, check and watch knight's tours.

>>> import knighttour as kt
>>> kt.solve(8, start="b1", end="g1")
<Tour 8x8, open, from (7, 1) to (7, 6)>
"""

from ._api.solve import solve
from ._board import Board
from ._errors import (
    InputError,
    InvalidTourError,
    KnightTourError,
    NoTourError,
    SearchLimitError,
    Stats,
)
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
    "booklet",
    "compare",
    "count",
    "count_series",
    "count_starts",
    "grade",
    "load",
    "load_all",
    "nodes_by_depth",
    "puzzle",
    "solve",
    "solve_many",
    "tours",
    "trace",
    "verify",
]

for _error in KnightTourError, *KnightTourError.__subclasses__():
    _error.__module__ = __name__  # so that a traceback shows the public name


def _load_call(name: str) -> object:
    """These load on first use, so that solving a small board does not wait for numpy."""
    match name:
        case "compare":
            from ._api.compare import compare

            return compare
        case "count" | "count_series" | "count_starts":
            from ._api import count

            return getattr(count, name)
        case "puzzle" | "grade" | "booklet":
            from ._api import puzzle

            return getattr(puzzle, name)
        case "tours":
            from ._api.tours import tours

            return tours
        case "solve_many":
            from ._api.many import solve_many

            return solve_many
        case "trace" | "nodes_by_depth":
            from ._api.trace import nodes_by_depth, trace

            return trace if name == "trace" else nodes_by_depth
        case "load" | "load_all":
            from ._api.load import load, load_all

            return load if name == "load" else load_all
        case "verify":
            from ._api.verify import verify

            return verify
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._api.compare import compare
    from ._api.count import count, count_series, count_starts
    from ._api.load import load, load_all
    from ._api.many import solve_many
    from ._api.puzzle import booklet, grade, puzzle
    from ._api.tours import tours
    from ._api.trace import nodes_by_depth, trace
    from ._api.verify import verify
else:

    def __getattr__(name: str) -> object:
        globals()[name] = call = _load_call(name)
        return call

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


del TYPE_CHECKING
