"""How much memory this process may take."""

from __future__ import annotations

import os
import sys

from .._errors import InputError, in_bytes
from .cgroups import memory_left, number_after, words_in

_ALWAYS_AVAILABLE = 64 << 20
_BYTES_PER_STATE = 24  # if few share a pattern


def available_memory() -> int:
    """Bytes that this process can still take without being refused or killed."""
    if sys.platform != "linux":
        import psutil

        return int(psutil.virtual_memory().available)
    import resource

    system = number_after("MemAvailable:", words_in("/proc/meminfo"))
    pages = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    bounds = [pages // 2 if system is None else system * 1024, *memory_left()]
    own = words_in("/proc/self/status")
    for limit, used in (resource.RLIMIT_AS, "VmSize:"), (resource.RLIMIT_DATA, "VmData:"):
        if (cap := resource.getrlimit(limit)[0]) != resource.RLIM_INFINITY:
            bounds.append(cap - (number_after(used, own) or 0) * 1024)
    return max(0, min(bounds))


def require_memory(size: int, what: str, way_round: str) -> None:
    if size > _ALWAYS_AVAILABLE and size > (limit := available_memory() * 3 // 4):
        raise InputError(
            f"{what} needs {in_bytes(size)}, past the limit of {in_bytes(limit)} "
            f"(three quarters of the free memory); {way_round}"
        )


class Budget:
    """The bytes that a sweep may take. It prints as a message names it."""

    def __init__(self, asked: int | None = None, share_of_free: float | None = None) -> None:
        self._asked, self._size = asked, 0
        self._share = share_of_free or (0.75 if asked is None else 1)

    @property
    def size(self) -> int:
        if not self._size:  # asking the system takes longer than many a count
            self._size = int(available_memory() * self._share)
        return min(self._size, self._asked or self._size)

    @property
    def is_lowered(self) -> bool:
        return self._asked is not None and self._asked > self.size

    def shortfall(self, states: float) -> str | None:
        """Why a sweep of so many is not worth beginning, if it is not."""
        needed = _BYTES_PER_STATE * states
        if needed > 1 << 30 and needed > self.size:
            return f"needs at least {in_bytes(needed)} to be tried, past {self}"
        return None

    def __str__(self) -> str:
        why = f" (all that is free of the {in_bytes(self._asked or 0)} asked for)"
        return f"the memory budget of {in_bytes(self.size)}{why * self.is_lowered}"
