"""A layer in a file, with all that a count needs to go on from there.

    MARK, the pieces, the index, a JSON object, and a tail of two lengths and a checksum

The index has the place and the checksum of each piece. The tail's checksum is of the index and the
object, which has the version and the request.
"""

from __future__ import annotations

import json
import struct
from array import array
from itertools import accumulate, islice
from pathlib import Path
from typing import Any
from zlib import crc32

from ..._errors import InputError
from .layers import Layer

_MARK = b"knighttour count\n"
_VERSION = 1
_TAIL = struct.Struct("<QQI")


class Checkpoint(Layer):
    def __init__(self, path: Path, parts: int) -> None:
        super().__init__(parts)
        self.path = path
        self._places, self._sums = array("Q", [len(_MARK)]), array("I")  # by piece

    @classmethod
    def begun(cls, path: Path, parts: int) -> Checkpoint:
        with path.open("xb") as file:
            file.write(_MARK)
        return cls(path, parts)

    def _keep(self, pieces: list[bytes], size: int) -> None:
        with self.path.open("ab") as file:
            file.write(b"".join(pieces))
        self._places.extend(islice(accumulate(map(len, pieces), initial=self._places[-1]), 1, None))
        self._sums.extend(map(crc32, pieces))
        self.held = 12 * len(self._sums)

    def finish(self, path: Path, facts: dict[str, Any]) -> None:
        """It takes the place of the one before, at a stroke."""
        index = self._places.tobytes() + self._sums.tobytes()
        sizes = [self.parts, self.states, self.groups, self.size]
        words = json.dumps({"version": _VERSION, "sizes": sizes, **facts}).encode()
        with self.path.open("ab") as file:
            file.write(index + words + _TAIL.pack(len(index), len(words), crc32(index + words)))
        self.path = self.path.replace(path)

    @classmethod
    def opened(cls, path: Path) -> tuple[Checkpoint, dict[str, Any]]:
        with path.open("rb") as file:
            room = path.stat().st_size - len(_MARK) - _TAIL.size
            if room < 0 or file.read(len(_MARK)) != _MARK:
                raise _damaged(path)
            file.seek(-_TAIL.size, 2)
            index, words, checksum = _TAIL.unpack(file.read())
            if index + words > room:
                raise _damaged(path)
            file.seek(-_TAIL.size - index - words, 2)
            if crc32(last := file.read(index + words)) != checksum:
                raise _damaged(path)
        facts = json.loads(last[index:])
        if facts["version"] != _VERSION:
            raise InputError(f"{path} is from another version of knighttour, which must finish it")
        layer = cls(path, facts["sizes"][0])
        layer.states, layer.groups, layer.size = facts["sizes"][1:]
        pieces = index // 12
        layer._places = array("Q", last[: 8 * (pieces + 1)])
        layer._sums = array("I", last[8 * (pieces + 1) : index])
        return layer, facts

    def read(self, part: int) -> list[bytes]:
        pieces, places = [], self._places
        with self.path.open("rb", buffering=0) as file:
            for number in range(part, len(self._sums), self.parts):
                file.seek(places[number])
                pieces.append(file.read(places[number + 1] - places[number]))
        if list(map(crc32, pieces)) != self._sums[part :: self.parts].tolist():
            raise _damaged(self.path)
        return pieces


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged; remove it, and the count begins again")
