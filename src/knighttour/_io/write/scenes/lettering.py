"""The sizes at which labels fit their squares."""

from __future__ import annotations

from collections.abc import Iterable

from ..font import width_of

_LEAST_COMMON = 0.5  # of the full size


def sizes_for(
    labels: Iterable[str], font: str | None, room: float, full: float
) -> dict[str, float]:
    """All have one size, but for those so long that the rest would be hard to read."""
    widths = {label: width_of(label, font) for label in set(labels)}
    fitting = {label: min(full, room / max(width, 0.1)) for label, width in widths.items()}
    common = max(min(fitting.values(), default=full), _LEAST_COMMON * full)
    return {label: min(size, common) for label, size in fitting.items()}
