"""How a picture should look, and which part of the board it shows."""

from __future__ import annotations

from ..._errors import InputError, OptionError, shown
from ..._model.notation import read_window, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from ..._model.shape import Shape

PIXEL_RANGE = range(64, 4097)
# Each option, with the flag that gives it.
FLAGS = {
    "window": "--window",
    "pixels": "--pixels",
    "black_and_white": "--black-and-white",
    "color": "--color",
    "background": "--background",
    "numbers": "--no-numbers",
    "line": "--no-line",
    "line_only": "--line-only",
    "labels": "--labels",
    "font": "--font",
}


class Look:
    """It trusts its options, which `read_look` checks. Colours are #rrggbb or #rrggbbaa."""

    window: tuple[range, range] | None = None
    pixels: int | None = None
    black_and_white = False
    color: tuple[str, ...] | None = None
    background: str | None = None
    numbers = True
    line = True
    line_only = False
    labels: list[str] | None = None
    font: str | None = None

    def __init__(self, **options: object) -> None:
        vars(self).update(options)

    def but(self, **changes: object) -> Look:
        return Look(**vars(self) | changes)

    @property
    def given(self) -> list[str]:
        return [name for name in FLAGS if getattr(self, name) != getattr(Look, name)]

    def refuse(self, names: Collection[str], what: str) -> None:
        for name in self.given:
            if name in names:
                option = f"{name}=False" if getattr(Look, name) else name
                raise InputError(f"{option} ({FLAGS[name]}) is {what}")

    def part_of(self, board: Shape) -> tuple[range, range]:
        if self.window and board.geometry.layers:
            raise InputError("a window is not for a box")
        return self.window or (range(board.rows), range(board.cols))

    def check_labels(self, steps: int) -> None:
        if self.labels is not None and len(self.labels) != steps:
            raise InputError(
                f"there must be one label a step, which makes {steps:,}, not {len(self.labels):,}"
            )


PLAIN = Look()


def read_look(board: Shape, options: dict[str, Any]) -> Look:
    look = Look()
    for name, value in options.items():
        if name not in FLAGS:
            raise OptionError(f"unknown option {shown(name)}; choose from {', '.join(FLAGS)}")
        if isinstance(getattr(Look, name), bool):
            setattr(look, name, bool(value))
        elif value is not None:
            setattr(look, name, _read(name, value, board))
    if look.line_only:
        look.refuse(("labels", "line"), "not for a picture of the line only")
    if look.labels is None:
        look.refuse(("font",), "for labels, and there are none")
    return look


def _read(name: str, value: Any, board: Shape) -> object:
    match name:  # what reads an option loads when first used
        case "window":
            window = read_window(value, board.height, board.cols)
            if not all(lines and lines.step == 1 for lines in window):
                raise InputError("this window must hold a square, and skip none")
            return window
        case "pixels":
            if (pixels := whole_number(value, "pixels")) not in PIXEL_RANGE:
                raise InputError(f"pixels must be from {PIXEL_RANGE[0]} to {PIXEL_RANGE[-1]:,}")
            return pixels
        case "color" | "background":
            from .colours import read_background, read_colours

            return read_colours(value) if name == "color" else read_background(value)
        case "labels":
            from .labels import read_labels

            return read_labels(value)
    from .font import read_font

    return read_font(value)
