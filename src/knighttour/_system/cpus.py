"""How many threads are worth starting."""

from __future__ import annotations

import os

from .._errors import InputError, shown
from .cgroups import cpu_quotas

_quota: list[int] = []  # read once


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    if not _quota:
        _quota.append(min(cpu_quotas(), default=2**31))
    count = min(count or 1, _quota[0])
    if not (wanted := os.environ.get("KNIGHTTOUR_THREADS", "").strip()):
        return count
    if not (wanted.isdecimal() and len(wanted) < 10 and int(wanted)):
        raise InputError(f"KNIGHTTOUR_THREADS must be a number from 1, not {shown(wanted)}")
    return min(count, int(wanted))
