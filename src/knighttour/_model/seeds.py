"""Random numbers that are the same on every machine and in every release of Python."""

from __future__ import annotations

from hashlib import shake_256
from typing import TypeVar

from .._errors import InputError, shown
from .notation import whole_number

_Item = TypeVar("_Item")


class Chance:
    def __init__(self, seed: int) -> None:
        self._key = b"%x" % seed
        self._draws = 0

    def below(self, bound: int) -> int:
        """Each number from 0 to `bound - 1` is exactly as likely."""
        bits = (bound - 1).bit_length()
        while bits:
            self._draws += 1
            stream = shake_256(self._draws.to_bytes(8, "little") + self._key)
            number = int.from_bytes(stream.digest(bits // 8 + 1), "little") % (1 << bits)
            if number < bound:
                return number
        return 0

    def shuffled(self, items: list[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self.below(2**64))


def digest_of(seed: object) -> int:
    """64 bits that depend on all of an int, str or bytes."""
    if isinstance(seed, str):
        key = b"str " + seed.encode("utf-8", "surrogatepass")
    elif isinstance(seed, (bytes, bytearray)):
        key = b"bytes " + seed
    else:
        try:
            key = b"int %x" % whole_number(0 if seed is None else seed, "the seed")
        except InputError:
            raise InputError(f"the seed must be an int, str or bytes, not {shown(seed)}") from None
    return int.from_bytes(shake_256(key).digest(8), "little")
