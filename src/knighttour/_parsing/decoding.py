"""From bytes to text with one spelling for line ends, spaces, digits and dashes."""

from __future__ import annotations

import codecs
import re
import unicodedata

from .._errors import InputError

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_NUMPY_WRAPPER = re.compile(r"\b(?:np|numpy)\.\w+\((-?[\d.]+)\)")
_BOLD = re.compile(r"\*\*(\w+)\*\*")
_UPRIGHTS = re.compile("[│┃║¦]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:4]:  # UTF-16 without its mark
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        # Digits and separators are ASCII in every legacy encoding; the rest is prose.
        text = data.decode("cp1252", "replace")
    if "\0" in text.rstrip("\0"):
        raise InputError("the file is not text, npy, or a picture that knighttour made")
    return text.rstrip("\0\x1a")


def clean(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("…", " "))
        text = _UPRIGHTS.sub("|", text.translate(dict.fromkeys(map(ord, "−–—"), "-")))
        text = text.translate(dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f")))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _BOLD.sub(r"\1", _NUMPY_WRAPPER.sub(r"\1", _COLOUR_CODE.sub("", text)))
