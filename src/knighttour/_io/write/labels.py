"""Letters or syllables in place of the steps' numbers."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Set

from ..._errors import InputError, printable, shown

LONGEST_LABEL = 100  # characters
_JOINER = "\u200d"


def read_labels(given: object) -> list[str]:
    if not isinstance(given, Iterable) or isinstance(given, bytes | Mapping | Set):
        raise InputError(f"labels must be a sequence or a string, not {shown(given)}")
    labels = _characters(given) if isinstance(given, str) else list(map(str, given))
    for step, label in enumerate(labels, 1):
        if len(label) > LONGEST_LABEL:
            raise InputError(f"label {step:,} is past the limit of {LONGEST_LABEL} characters")
        if not label.isprintable() and any(map(_is_no_character, label)):
            raise InputError(f"label {step:,}, {shown(label)}, is not Unicode text")
    return list(map(printable, labels))


def _characters(text: str) -> list[str]:
    """As a reader counts them: an accent belongs to its letter."""
    characters: list[str] = []
    for code in text:
        is_mark = unicodedata.category(code)[0] == "M" or code == _JOINER
        if characters and (is_mark or characters[-1][-1] == _JOINER):
            characters[-1] += code
        else:
            characters.append(code)
    return characters


def _is_no_character(code: str) -> bool:
    return unicodedata.category(code) == "Cs" or code in "\ufffe\uffff"
