"""A rectangle's rotations and mirrors, as matrices on (rows, columns) from its centre."""

from __future__ import annotations

Isometry = tuple[int, int, int, int]

IDENTITY = (1, 0, 0, 1)
HALF_TURN = (-1, 0, 0, -1)
QUARTER_TURN = (0, 1, -1, 0)
TOP_TO_BOTTOM = (-1, 0, 0, 1)
LEFT_TO_RIGHT = (1, 0, 0, -1)

# A tour has a symmetry if one of its isometries leaves the tour's moves as they are.
SYMMETRIES: dict[str, tuple[Isometry, ...]] = {
    "half-turn": (HALF_TURN,),
    "quarter-turn": (QUARTER_TURN,),
    "mirror": (TOP_TO_BOTTOM, LEFT_TO_RIGHT),
}


def after(one: Isometry, other: Isometry) -> Isometry:
    (a, b, c, d), (e, f, g, h) = one, other
    return a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h


def group_of(*isometries: Isometry) -> list[Isometry]:
    """All that repeating and combining them gives, `IDENTITY` first."""
    group = [IDENTITY]
    for member in group:
        for isometry in isometries:
            if after(isometry, member) not in group:
                group.append(after(isometry, member))
    return group
