"""What the searches for best tours share: their limits, their seeds and the cores.

Their number and their work are fixed, so that no result depends on how many cores there are.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

from ..._core.engine import UNLIMITED
from ..._errors import InputError
from ..._model.limits import GRAPH_SQUARES
from ..._system.memory import require_memory
from ..._system.threads import Helpers, for_each

if TYPE_CHECKING:
    from ..._core.watch import Watch
    from ..._model.options import Options
    from ..._model.shape import Shape

_BYTES_A_SQUARE = 100


def seeds_from(options: Options) -> Iterator[int]:
    return ((options.nonzero_seed() * 0x9E3779B97F4A7C15 + number) % 2**64 for number in count())


def check_room(board: Shape, what: str) -> None:
    if board.area > GRAPH_SQUARES:
        raise InputError(f"{board.words} is past the limit of {GRAPH_SQUARES:,} squares for {what}")
    require_memory(_BYTES_A_SQUARE * board.area, f"searching {board.words}", "take a smaller one")


def work_allowed(watch: Watch, usual: int) -> int:
    """A limit on the nodes takes the place of the usual amount."""
    return watch.max_nodes - watch.nodes if watch.max_nodes < UNLIMITED else usual


def finish_all(slices: Sequence[Callable[[], int]], watch: Watch) -> None:
    """Each does a little more of one search, and says how many nodes: 0 once that is done."""
    helpers, nodes = Helpers(), [1] * len(slices)

    def advance(number: int) -> None:
        nodes[number] = slices[number]()

    while running := [number for number, last in enumerate(nodes) if last]:
        watch.check()
        watch.threads = max(watch.threads, for_each(advance, running, watch.check, helpers))
        watch.nodes += sum(nodes)
