"""Linux's control groups, which cap a process along with all of the groups above it."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MEMBERSHIP = "/proc/self/cgroup"
ROOT = "/sys/fs/cgroup"

# By version: the files of the cap and the use, and how the entries for the page cache begin.
_MEMORY_FILES = (
    ("memory.max", "memory.current", ""),
    ("memory.high", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
)
_PAGE_CACHE = "active_file", "inactive_file"  # it counts as used, but is given back on demand


def _text_of(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""


def words_in(path: str) -> list[str]:
    return _text_of(path).split()


def number_after(name: str, words: list[str]) -> int | None:
    return int(words[words.index(name) + 1]) if name in words else None


def _folders(controller: str) -> Iterator[str]:
    for line in _text_of(MEMBERSHIP).split("\n"):
        controllers, _, path = line.partition(":")[2].partition(":")
        if path and (not controllers or controller in controllers.split(",")):
            # In a container the path may be the host's, and then only the root exists.
            parts = [f"{ROOT}/{controllers and controller}", *filter(None, path.split("/"))]
            yield from ("/".join(parts[: depth + 1]) for depth in range(len(parts)))


def _numbers(folder: str, *names: str) -> list[int]:
    words = [word for name in names for word in words_in(f"{folder}/{name}")]
    return list(map(int, words)) if all(map(str.isdigit, words)) else []


def memory_left() -> Iterator[int]:
    for folder in _folders("memory"):
        for cap, used, prefix in _MEMORY_FILES:
            if len(numbers := _numbers(folder, cap, used)) == 2:
                entries = words_in(f"{folder}/memory.stat")
                cache = sum(number_after(prefix + name, entries) or 0 for name in _PAGE_CACHE)
                yield numbers[0] - numbers[1] + cache


def cpu_quotas() -> Iterator[int]:
    """In cores, rounded up."""
    for folder in _folders("cpu"):
        if (
            len(numbers := _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"))
            == 2
        ):
            yield max(1, -(-numbers[0] // max(numbers[1], 1)))
