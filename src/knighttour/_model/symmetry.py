"""The turns and mirrors of a rectangle, as matrices on (rows, columns) from its centre."""

from __future__ import annotations

Isometry = tuple[int, int, int, int]

STILL = (1, 0, 0, 1)
HALF_TURN = (-1, 0, 0, -1)
QUARTER_TURN = (0, 1, -1, 0)
TOP_TO_BOTTOM = (-1, 0, 0, 1)
LEFT_TO_RIGHT = (1, 0, 0, -1)

# A tour has a symmetry if one of its turns leaves the tour's moves as they are.
SYMMETRIES: dict[str, tuple[Isometry, ...]] = {
    "half-turn": (HALF_TURN,),
    "quarter-turn": (QUARTER_TURN,),
    "mirror": (TOP_TO_BOTTOM, LEFT_TO_RIGHT),
}


def after(one: Isometry, other: Isometry) -> Isometry:
    (a, b, c, d), (e, f, g, h) = one, other
    return a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h


def group_of(*turns: Isometry) -> list[Isometry]:
    """All that repeating and combining them gives, `STILL` first."""
    group = [STILL]
    for member in group:
        for turn in turns:
            if after(turn, member) not in group:
                group.append(after(turn, member))
    return group
