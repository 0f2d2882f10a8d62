"""A box as text: its layers one below another, with an empty line or a title between them."""

from __future__ import annotations

import re

from ...._errors import InputError, plural
from .tokens import Text

_TITLE = re.compile(r"(?i)\W*layer\s*\d+\W*")
_EMPTY = re.compile(r'[\s,;"]*')


def paragraphs(text: Text) -> list[Text]:
    found: list[Text] = [{}]
    for number, line in text.items():
        if not (_EMPTY.fullmatch(line) or _TITLE.fullmatch(line)):
            found[-1][number] = line
        elif found[-1]:
            found.append({})
    return list(filter(None, found))


def check_layers(heights: list[int], layers: int) -> None:
    """The rows of a box stand in one paragraph, or in one for each layer."""
    if len(heights) == 1 and heights[0] % layers:
        raise InputError(f"{plural(heights[0], 'row')} cannot be {layers} layers of one size")
    if len(heights) not in (1, layers):
        raise InputError(f"the box has {plural(layers, 'layer')}, but the file {len(heights)}")
    if len(set(heights)) > 1:
        raise InputError(f"the layers differ in size: from {min(heights)} to {max(heights)} rows")
