"""Anneals the windows of a drawing, batch by batch, and more slowly as the gains dry up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ..._core.best.annealing import Annealing
from ..._core.best.windows import Windows
from .work import finish_all

if TYPE_CHECKING:
    from ..._core.best.drawing import Drawing
    from ..._core.watch import Watch
    from ..._model.geometry import Geometry

_CHAINS = 8  # side by side, at least
_SQUARES_A_CHAIN = 4000  # of a large board, since each batch takes a walk over it
_SLICE = 200_000  # steps
_LEAST_EFFORT = 200  # steps for each square of a window


def heats_for(measure: str, geometry: Geometry) -> tuple[int, ...]:
    """As `Annealing` takes them. A longer leap crosses more others, in proportion to its square."""
    if measure == "turns":
        return 900, 80, 44
    square = max(min(short**2 + long**2 for short, long in geometry.leaps), 5)
    return tuple(heat * square // 5 for heat in (900, 160, 85))


class Annealer:
    def __init__(
        self, drawing: Drawing, window: int, heats: tuple[int, ...], seeds: Iterator[int]
    ) -> None:
        self._windows, self._window = Windows(drawing, next(seeds)), window
        self._heats, self._seeds, self._effort = heats, seeds, _LEAST_EFFORT

    def run(self, steps: int, watch: Watch, is_done: Callable[[], object] = bool) -> None:
        """It asks `is_done` after each batch, even one that a limit cuts short."""
        most = max(_CHAINS, self._windows.size // _SQUARES_A_CHAIN)
        while steps > 0 and (windows := self._windows.batch(most, self._window)):
            networks = windows * (most // len(windows))
            squares = sum(network.size for network in networks)
            effort = self._effort if 3 * self._effort * squares < steps else steps // squares + 1
            chains = [
                Annealing(network, effort * network.size, self._heats, next(self._seeds))
                for network in networks
            ]
            try:
                finish_all([partial(chain.advance, _SLICE) for chain in chains], watch)
            finally:
                self._windows.adopt(chains)
                steps = 0 if is_done() else steps - effort * squares
            if len(windows) == 1 or 2 * sum(chain.gain > 0 for chain in chains) < len(chains):
                self._effort *= 3
