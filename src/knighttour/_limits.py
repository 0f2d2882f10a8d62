"""The stated limits, and what this machine has to give."""

from __future__ import annotations

import os

from ._errors import InputError

LONGEST_SIDE = 10**9
SEARCH_SQUARES = 10**8  # dfs and heuristic, at 8 bytes a square
GRAPH_SQUARES = 10**7  # boards with holes, and searches that reason about edges
CLUE_SQUARES = 4096  # clues other than the first and last step need a bit a square and step
VERIFY_SQUARES = 2 * 10**9

_ALWAYS_AVAILABLE = 64 << 20


def step_bytes(squares: int) -> int:
    """The size of a step number in the grid of so long a tour."""
    return 4 if squares < 2**31 else 8


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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


def in_bytes(size: float) -> str:
    for unit in "bytes", "kB", "MB", "GB", "TB", "PB":
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:.3g} EB"
