"""CSS colours, read as #rrggbb, or as #rrggbbaa if they are not opaque."""

from __future__ import annotations

from collections.abc import Iterable

from coloraide import Color

from ..._errors import InputError, shown

_MOST_COLOURS = 256


def read_colours(given: object) -> tuple[str, ...]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    colours = list(given) if is_several else [given]  # type: ignore[call-overload]
    if not 0 < len(colours) <= _MOST_COLOURS:
        raise InputError(f"a gradient takes 1 to {_MOST_COLOURS} colours, not {len(colours):,}")
    is_named = any(isinstance(colour, str) for colour in colours)
    return tuple(_read(colour if is_named else given, "colour") for colour in colours)


def read_background(given: object) -> str:
    is_none = isinstance(given, str) and given.strip().lower() == "none"
    return _read("transparent" if is_none else given, "background")


def _read(given: object, what: str) -> str:
    try:
        if isinstance(given, str):
            return Color(given.strip()).convert("srgb").to_string(hex=True)
    except (ValueError, OverflowError):
        pass
    raise InputError(
        f"the {what} must be as in CSS, like teal, #d0312d or rgb(0 90 160), not {shown(given)}"
    )
