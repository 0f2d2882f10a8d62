"""Getting a file's bytes and text, within the stated limits."""

from __future__ import annotations

import codecs
import os
from typing import BinaryIO

from .._errors import InputError, in_bytes
from .._system.memory import require_memory

FILE_BYTES = 10**9
FREE_FORM_BYTES = 64 * 10**6  # for what is not npy or a table of plain numbers

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_file(name: str, limit: int = FILE_BYTES) -> bytes:
    try:
        with open(name, "rb") as file:
            return read_stream(file, limit, os.fstat(file.fileno()).st_size)
    except OSError as error:
        raise InputError(f"cannot read {name!r}: {error.strerror or error}") from error


def read_stream(stream: BinaryIO, limit: int = FILE_BYTES, size: int = 0) -> bytes:
    check_length(size, limit)
    require_memory(3 * size, "reading this file", "check it on a larger machine")
    pieces: list[bytes] = []
    length = 0
    while piece := stream.read(max(size - length, 1 << 16)):
        if not pieces and not piece[:64].strip(b"\0"):
            raise InputError("the file is not text: it begins with NUL bytes")
        pieces.append(piece)
        length += len(piece)
        check_length(length, limit)
    return b"".join(pieces)


def check_length(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"the input is past the limit of {in_bytes(limit)} for its kind")


def decode(data: bytes) -> str:
    check_length(len(data), FREE_FORM_BYTES)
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
