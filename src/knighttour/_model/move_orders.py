"""Move orders and tie-breaks that a user gives."""

from __future__ import annotations

from .._errors import InputError, plural, shown
from .geometry.piece import numbered_moves, one
from .notation import Square, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .geometry import Order
    from .shape import Shape

_NAMED_ORDERS = {"wirth": bytes([2, 1, 0, 7, 6, 5, 4, 3])}  # for the knight, from (2, 1) and (1, 2)


def read_order(order: Any, board: Shape) -> Order:
    geometry, axes = board.geometry, len(board.sides)
    is_numbered = not (geometry.layers or geometry.leaps[1:])
    known = {offset[-axes:]: offset for offset in geometry.offsets(range(8))}
    if isinstance(order, str) and (named := _NAMED_ORDERS.get(order.strip().lower())):
        if not is_numbered:
            raise InputError(f"the order wirth is not for {geometry.features}")
        return named
    moves = _moves_in(order, axes)
    for index, move in enumerate(moves):
        name = f"({', '.join(map(shown, move))})"
        if move not in known:
            raise InputError(f"the order's move {name} is not {one(board.leaper)}'s move")
        if move in moves[:index]:
            raise InputError(f"the order repeats the move {name}")
    if missing := " ".join(str(move) for move in known if move not in moves):
        raise InputError(
            f"the order has {plural(len(moves), 'move')}, not {len(known)}; it lacks {missing}"
        )
    if not geometry.is_grid:
        return tuple(map(known.__getitem__, moves))
    numbers = {move: number for number, move in numbered_moves(geometry.leaps[0]).items()}
    return bytes(dict.fromkeys([*(numbers[down, right] for down, right in moves), *range(8)]))


def _moves_in(order: Any, axes: int) -> list[tuple[int, ...]]:
    try:
        if isinstance(order, str):
            words = order.translate(str.maketrans("()[]{},;−", "        -")).split()
            return list(zip(*[map(int, words)] * axes, strict=True))
        moves = [tuple(whole_number(length, "a") for length in move) for move in order]
        if all(len(move) == axes for move in moves):
            return moves
    except (TypeError, ValueError):
        pass
    forms = 'wirth, or eight moves like "2,1 1,2 -1,2 ..."'
    if axes == 3:
        forms = 'all of the moves in a box, like "0,2,1 0,1,2 ..."'
    raise InputError(f"the order must be {forms}, not {shown(order)}")


def read_weights(ties: Any, board: Shape) -> bytes:
    """Each square's place among the array's values, as uint32."""
    import numpy as np

    try:
        array = np.asarray(ties)
    except ValueError:
        raise InputError("the rows of the array of ties differ in length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"the array of ties must hold numbers, not {shown(ties)}")
    if array.shape != board.sides:
        raise InputError(
            f"the array of ties has the shape {array.shape}, but the board is {board.size}"
        )
    if np.isnan(array).any():
        raise InputError("the array of ties holds NaN, which is neither low nor high")
    return np.unique(array, return_inverse=True)[1].astype(np.uint32).tobytes()


def squirrel_cull_stages(side: int) -> list[tuple[bytes, Square | None]]:
    """Each order, with the square on which the next takes over.

    This is Squirrel and Cull's schedule, as tabled in Ganzfried's "A Simple Algorithm for
    Knight's Tours". It numbers rows, columns and moves from 1, the moves clockwise from (-2, 1).
    """
    m = side
    usual = [("34261578", m - 1, m - 2), ("87642135", 2, 2)]
    for_2_and_6 = [("34261578", 6, 1), ("87642135", 3, 1)]
    for_3_and_7 = [("34625718", m - 1, m - 2), ("42681357", m - 6, m), ("86512347", 2, 5)]
    middle_row = ("61825437", (m + 1) // 2, m - 2)
    early, late, last = [
        (usual, [("51867342", m - 8, 1), ("51342678", 7, m - 3)], "21435678"),
        (usual, [("51324678", m - 6, (m + 9) // 2)], "32481765"),
        (
            for_2_and_6,
            [("54132678", m - 15, 4), ("52431678", 10, m - 2), ("85647123", 5, (m - 6) // 2)],
            "15746823",
        ),
        (for_3_and_7, [("51867342", m - 10, 3), middle_row], "71642538"),
        (
            usual,
            [("51867342", m - 8, 1), ("51342678", 10, m - 5), ("86753421", 13, (m + 2) // 2)],
            "78563421",
        ),
        (usual, [("51324678", m - 2, (m - m % 16) // 2)], "15234678"),
        (
            for_2_and_6,
            [("54132678", m - 10, 1), ("52431678", 10, m - 2), ("85647123", 3, (m + 8) // 2)],
            "12453678",
        ),
        (for_3_and_7, [("51867342", m - 6, 3), middle_row], "61357284"),
    ][m % 8]
    return [
        (
            bytes((int(digit) - 2) % 8 for digit in order),
            (row - 1, col - 1) if 0 < row <= m and 0 < col <= m else None,
        )
        for order, row, col in [*early, *late, (last, 0, 0)]
    ]
