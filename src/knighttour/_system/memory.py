"""How much memory this process may take."""

from __future__ import annotations

import os

from .._errors import InputError, in_bytes

_ALWAYS_AVAILABLE = 64 << 20


def available_memory() -> int:
    """Bytes that this process can still take without being refused or killed."""
    system = _numbers_in("/proc/meminfo")
    if "MemAvailable:" not in system:
        try:
            return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        except (AttributeError, ValueError, OSError):
            return 4 << 30

    import resource

    bounds = [system["MemAvailable:"] * 1024]
    own = _numbers_in("/proc/self/status")
    for limit, used in (resource.RLIMIT_AS, "VmSize:"), (resource.RLIMIT_DATA, "VmData:"):
        if (cap := resource.getrlimit(limit)[0]) != resource.RLIM_INFINITY:
            bounds.append(cap - own.get(used, 0) * 1024)
    for group in "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes":
        if cap := _numbers_in(group).get("", 0):
            bounds.append(cap - own.get("VmRSS:", 0) * 1024)
    return max(0, min(bounds))


def _numbers_in(path: str) -> dict[str, int]:
    """The lines "name number" of a system file; a bare number has the name ""."""
    try:
        with open(path, encoding="ascii", errors="replace") as file:
            lines = [line.split() for line in file]
    except OSError:
        return {}
    pairs = (words[:2] if len(words) > 1 else ["", *words] for words in lines if words)
    return {name: int(number) for name, number in pairs if number.isdigit()}


def require_memory(size: int, what: str, way_round: str) -> None:
    if size > _ALWAYS_AVAILABLE and size > (limit := available_memory() * 3 // 4):
        raise InputError(
            f"{what} needs {in_bytes(size)}, past the limit of {in_bytes(limit)} "
            f"(three quarters of the free memory); {way_round}"
        )
