"""A count that keeps its layers in a folder, and goes on from the last one after any stop."""

from __future__ import annotations

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from filelock import FileLock, Timeout

from ..._errors import InputError, in_bytes
from ..._system.files import file_name
from .checkpoint import Checkpoint
from .layers import Layer
from .memory import Store, Tours

if TYPE_CHECKING:
    from ..._core.counting.steps import Steps
    from ..._core.watch import Watch

_LEAST_BYTES = 8  # for each state at the peak: two layers are on the disk at once
_LEAST_BUDGET = 16 * 10**6  # as a part cannot be made ever smaller
_WORKING_FACTOR = 20  # times a part's weight, a thread may come to need
_UNSAVED_WEIGHT, _UNSAVED_SECONDS = 1 << 19, 0.02  # up to both, a layer stays in memory


class Folder(Store):
    way_out = ""

    def __init__(self, asked: int | None, name: object, request: object, words: str) -> None:
        """`request` tells this count from any other, and `words` say so to a person."""
        super().__init__(asked and max(asked, _LEAST_BUDGET))
        self._path, self._words = Path(file_name(name)), words
        self._saved, self._draft, self._lock_file = (
            self._path / f"knighttour-count.{suffix}" for suffix in ("states", "part", "lock")
        )
        self._request = sha256(repr(request).encode()).hexdigest()
        self._done: list[dict[str, str]] = []  # the tours of each sweep of the count so far
        self._sweeps, self._saved_at = 0, time.monotonic()
        self._found: tuple[Checkpoint, dict[str, Any]] | None = None

    @contextmanager
    def opened(self) -> Iterator[Folder]:
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            with FileLock(self._lock_file, timeout=0):
                try:
                    self._look_for_checkpoint()
                    yield self
                    self._saved.unlink(missing_ok=True)
                finally:
                    for path in self._draft, self._lock_file:
                        with suppress(OSError):
                            path.unlink()
        except Timeout:
            raise InputError(f"another count is at work in {self._path}") from None
        except OSError as error:
            raise InputError(
                f"cannot keep the count in {self._path}: {error.strerror or error}; "
                "the same call goes on from its last whole step"
            ) from None

    def _look_for_checkpoint(self) -> None:
        self._draft.unlink(missing_ok=True)
        if self._saved.exists():
            self._found = _, facts = Checkpoint.opened(self._saved)
            if facts["request"] != self._request:
                raise InputError(
                    f"{self._saved} is from another count, of {facts['words']!r}; "
                    "finish that, remove it, or give another folder"
                )
            self._done = facts["done"]

    def shortfall(self, states: float) -> str | None:
        ours = self._found[0].size if self._found else 0
        disk, needed = shutil.disk_usage(self._path), _LEAST_BYTES * states
        if disk.total and needed > disk.free + ours:
            return f"needs at least {in_bytes(needed)} of disk, past the {in_bytes(disk.free)} free"
        return None

    def sweep(self, steps: Steps, watch: Watch) -> Tours:
        """A count's sweeps always come in the same order."""
        if self._sweeps == len(self._done):
            self._done.append(_written(super().sweep(steps, watch)))
        self._sweeps += 1
        return _read(self._done[self._sweeps - 1])

    def _beginning(self, steps: Steps) -> tuple[int, Layer, Tours]:
        if self._found is None:
            return super()._beginning(steps)
        (layer, facts), self._found = self._found, None
        if crc32(steps.step(facts["steps"] - 1)) != facts["plan"]:
            raise InputError(
                f"{self._saved} is from another version of knighttour, which must finish it"
            )
        return facts["steps"], layer, _read(facts["tours"])

    def standing(self) -> str:
        used = sum(path.stat().st_size for path in (self._saved, self._draft) if path.exists())
        return f"{super().standing()}, {in_bytes(used)} on disk"

    def parts_for(self, layer: Layer) -> int:
        needed = _WORKING_FACTOR * self.threads * layer.weight // self.size + 1
        return max(super().parts_for(layer), needed)

    def _new_layer(self, after: Layer) -> Layer:
        is_small = after.weight < _UNSAVED_WEIGHT
        if is_small and time.monotonic() < self._saved_at + _UNSAVED_SECONDS:
            return super()._new_layer(after)
        disk = shutil.disk_usage(self._path)
        if disk.total and after.size > 1 << 30 and after.size > disk.free:  # rather than fill it
            raise OSError(f"its next step needs about {in_bytes(after.size)}, past the free disk")
        return Checkpoint.begun(self._draft, self.parts_for(after))

    def _advance(
        self, steps: Steps, index: int, layer: Layer, tours: Tours, watch: Watch
    ) -> tuple[int, Layer]:
        step, index = steps.step(index), index + 1
        if isinstance(layer := self.after(layer, step, tours, watch), Checkpoint):
            facts = {"request": self._request, "words": self._words, "done": self._done}
            layer.finish(
                self._saved, facts | {"steps": index, "plan": crc32(step), "tours": _written(tours)}
            )
            self._saved_at = time.monotonic()
        return index, layer


def _written(tours: Tours) -> dict[str, str]:
    """In hexadecimal, as Python refuses to print or read a long number otherwise."""
    return {str(length): hex(count) for length, count in tours.items()}


def _read(written: dict[str, str]) -> Tours:
    return Tours({int(length): int(count, 16) for length, count in written.items()})
