"""Where a picture has each square: in one panel, or in one for each layer of a box."""

from __future__ import annotations

import math
from typing import Any

from ...._model.shape import Shape
from ..look import PLAIN, Look

GAP = 1  # squares, between panels
IN_ONE_ROW = 32  # squares, up to which all panels lie side by side


class Panels:
    """Lengths are in squares."""

    def __init__(self, board: Shape, look: Look = PLAIN) -> None:
        self.rows, self.cols = look.part_of(board)
        self.count = board.geometry.layers or 1
        self.height, self.layer_height = len(self.rows) // self.count, board.height
        self._pitch = tall, wide = self.height + GAP, len(self.cols) + GAP
        fitting = max((IN_ONE_ROW + GAP) // wide, math.ceil(math.sqrt(self.count * tall / wide)))
        self.down = -(-self.count // fitting)
        self.across = -(-self.count // self.down)
        self.tall, self.wide = self.down * tall - GAP, self.across * wide - GAP
        self.side = max(self.tall, self.wide)

    def place(self, layer: Any, row: Any, col: Any) -> tuple[Any, Any]:
        """The x and y of a square's top left corner, given within its layer; or those of arrays."""
        down, right = divmod(layer, self.across)
        top, left = (
            down * self._pitch[0] - self.rows.start,
            right * self._pitch[1] - self.cols.start,
        )
        return left + col, top + row
