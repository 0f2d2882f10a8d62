"""Takes a count through its steps, part by part and on all cores."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

from ..._core.counting.parts import Stepper
from ..._core.counting.steps import Steps
from ..._core.frontier.sweep import MOST_BITS
from ..._system.cpus import cores
from ..._system.memory import Budget
from ..._system.threads import Helpers, for_each
from .layers import Layer

if TYPE_CHECKING:
    from ..._core.frontier.layout import Layout
    from ..._core.watch import Watch

Tours = Counter[int]  # by the length of their board, or under 0

_SHARED_STATES, _SHARED_BYTES = 30_000, 400_000  # from either, the cores share a layer
_PART_WEIGHT, _MOST_PART_WEIGHT = 4 << 20, 32 << 20
_WORKING_SHARE = 0.7  # of the budget, that the threads may keep from one part to the next
_MANY_PARTS = 256  # from where they rather grow, as the pieces are their number squared


class Store(Budget):
    """In memory. The others change where the next layer goes."""

    way_out = " (--workdir keeps the states on disk)"

    def __init__(self, asked: int | None = None, threads: int = 0) -> None:
        super().__init__(asked)
        self.threads, self._helpers, self._lock = threads or cores(), Helpers(), Lock()
        self._idle: list[Stepper] = []
        self._steppers: list[Stepper] = []
        self._at = 0, 0, 0

    def shortfall(self, states: float) -> str | None:
        return (words := super().shortfall(states)) and words + self.way_out

    def total_of(self, layouts: Iterable[Layout], watch: Watch) -> int:
        """Their tours, each once whatever its direction."""
        return sum(self.sweep(Steps(layout), watch)[0] // layout.repeats for layout in layouts)

    def sweep(self, steps: Steps, watch: Watch) -> Tours:
        index, layer, tours = self._beginning(steps)
        with self.giving_up(watch):
            while index < steps.length and layer.states:
                self._at = index + 1, steps.length, layer.states
                watch.check()
                index, layer = self._advance(steps, index, layer, tours, watch)
        return tours

    @contextmanager
    def giving_up(self, watch: Watch) -> Iterator[None]:
        watch.method = "frontier"
        try:
            yield
        except MemoryError:
            raise watch.gave_up(f"{self}{self.way_out}") from None
        except OverflowError:
            raise watch.gave_up(f"the limit of {MOST_BITS:,} bits for a count") from None

    def _advance(
        self, steps: Steps, index: int, layer: Layer, tours: Tours, watch: Watch
    ) -> tuple[int, Layer]:
        """By a step or more."""
        return index + 1, self.after(layer, steps.step(index), tours, watch)

    def _beginning(self, steps: Steps) -> tuple[int, Layer, Tours]:
        layer = Layer(1)
        layer.add([steps.first_piece()], 1, 1)
        return 0, layer, Tours()

    def standing(self) -> str:
        """For a line of progress; empty before a sweep."""
        return "step {:,} of {:,}, {:,} states".format(*self._at) * any(self._at)

    def _new_layer(self, after: Layer) -> Layer:
        return Layer(self.parts_for(after))

    def parts_for(self, layer: Layer) -> int:
        """For the layer after it, which may be some times as large."""
        is_shared = layer.states > _SHARED_STATES or layer.size > _SHARED_BYTES
        shared = 2 * self.threads if is_shared else 1
        quick = min(max(layer.weight // _PART_WEIGHT, shared), _MANY_PARTS)
        return max(quick, layer.weight // _MOST_PART_WEIGHT + 1)

    def after(self, layer: Layer, step: bytes, tours: Tours, watch: Watch) -> Layer:
        """It uses the layer up, and adds the tours that end at this step."""
        watch.nodes += layer.states
        following = self._new_layer(layer)

        def work(part: int) -> None:
            stepper = self._stepper()
            pieces, states, groups, finished = stepper.take(step, layer.read(part), following.parts)
            with self._lock:
                following.add(pieces, states, groups)
                tours.update(finished)
                working = sum(stepper.memory for stepper in self._steppers)
                if working + self._held(layer) + following.held > self.size:
                    raise MemoryError
                self._drop(layer, part)
                if stepper.memory * self.threads > self.size * _WORKING_SHARE:
                    self._steppers.remove(stepper)  # as its buffers never shrink
                else:
                    self._idle.append(stepper)

        self.for_each_part(work, layer.parts, watch)
        return following

    def _held(self, layer: Layer) -> int:
        return layer.held

    def _drop(self, layer: Layer, part: int) -> None:
        layer.drop(part)

    def for_each_part(self, work: Callable[[int], None], parts: int, watch: Watch) -> None:
        if 1 in (parts, self.threads):
            for part in range(parts):
                work(part)
                watch.check()
        else:
            threads = for_each(work, range(parts), watch.check, self._helpers)
            watch.threads = max(watch.threads, threads)

    @property
    def table_bytes(self) -> int:
        """For each thread."""
        return self.size // (3 * self.threads)

    def _stepper(self) -> Stepper:
        with self._lock:
            if not self._idle:
                self._steppers.append(Stepper(self.table_bytes))
                return self._steppers[-1]
            return self._idle.pop()
