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
from ._solve import solve
from ._tour import Tour

__version__ = "1.0.0"
