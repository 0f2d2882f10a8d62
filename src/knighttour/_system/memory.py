"""How much memory this process may take."""

from __future__ import annotations

import os
import sys

from .._errors import InputError, in_bytes
from .cgroups import memory_left, number_after, words_in

_ALWAYS_AVAILABLE = 64 << 20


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
