"""From bytes to text with one spelling for line ends, spaces, digits and dashes."""

from __future__ import annotations

import re
import unicodedata
from math import inf
from typing import TYPE_CHECKING

from ...._errors import InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_NUMPY_WRAPPER = re.compile(r"\b(?:np|numpy)\.\w+\((-?[\d.]+)\)")
_BOLD = re.compile(r"\*\*(\w+)\*\*")
_UPRIGHTS = re.compile("[│┃║¦]")
# Digits and separators are alike in all legacy encodings, so the last two stand in for the others.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
_DIGIT_OR_SEPARATOR = re.compile(r"[0-9 \t\r\n.,;#]")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library's own ranking is for prose, and takes a drawn board for noise.
    matches = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )
    readings = (each for match in matches for each in (match, *match.submatch))
    text = str(max(readings, key=_likeness_to_a_table))
    if "\0" in text.rstrip("\0"):
        raise InputError("the file is not text, npy, or a picture that knighttour made")
    return text.rstrip("\0\x1a")


def _likeness_to_a_table(match: CharsetMatch) -> tuple[float, int]:
    sample = str(match)[:100_000]
    share = len(_DIGIT_OR_SEPARATOR.findall(sample)) / max(len(sample), 1)
    return share, -_ENCODINGS.index(match.encoding)


def clean(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("…", " "))
        text = _UPRIGHTS.sub("|", text.translate(dict.fromkeys(map(ord, "−–—"), "-")))
        text = text.translate(dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f")))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _BOLD.sub(r"\1", _NUMPY_WRAPPER.sub(r"\1", _COLOUR_CODE.sub("", text)))
