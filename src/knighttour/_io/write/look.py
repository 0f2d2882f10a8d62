"""How a picture should look, and which part of the board it shows."""

from __future__ import annotations

from ..._errors import InputError
from ..._model.notation import whole_number
from ..._model.shape import Shape

PIXEL_RANGE = range(64, 4097)


class Look:
    def __init__(
        self,
        window: tuple[range, range] | None = None,
        black_and_white: bool = False,
        numbers: bool = True,
        pixels: object = None,
    ) -> None:
        self.window, self.black_and_white, self.numbers = window, black_and_white, numbers
        self.pixels = None if pixels is None else whole_number(pixels, "pixels")
        if self.pixels is not None and self.pixels not in PIXEL_RANGE:
            raise InputError(f"pixels must be from {PIXEL_RANGE[0]} to {PIXEL_RANGE[-1]:,}")
        if window and not all(lines and lines.step == 1 for lines in window):
            raise InputError("this window must hold a square, and skip none")

    @property
    def is_styled(self) -> bool:
        return self.black_and_white or not self.numbers or self.pixels is not None

    def part_of(self, board: Shape) -> tuple[range, range]:
        if self.window and board.geometry.layers:
            raise InputError("a window is not for a box")
        return self.window or (range(board.rows), range(board.cols))


PLAIN = Look()
