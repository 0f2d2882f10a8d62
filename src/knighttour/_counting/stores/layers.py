"""The states after one step of a count, dealt into parts."""

from __future__ import annotations

_GROUP_BYTES = 100  # that the work on a group takes, beside the group itself


class Layer:
    """In memory. Each part of the layer before adds a piece to each of its own."""

    def __init__(self, parts: int) -> None:
        self.parts = parts
        self.states = self.groups = self.size = 0  # the last in bytes
        self.held = 0  # bytes of memory
        self._pieces: list[list[bytes]] = [[] for _ in range(parts)]

    @property
    def weight(self) -> int:
        """The bytes that it takes to work on all of it."""
        return self.size + _GROUP_BYTES * self.groups

    def add(self, pieces: list[bytes], states: int, groups: int) -> None:
        """For one thread at a time."""
        size = sum(map(len, pieces))
        self.states, self.groups = self.states + states, self.groups + groups
        self.size += size
        self._keep(pieces, size)

    def _keep(self, pieces: list[bytes], size: int) -> None:
        self.held += size
        for part, piece in zip(self._pieces, pieces, strict=True):
            part.append(piece)

    def read(self, part: int) -> list[bytes]:
        return self._pieces[part]

    def drop(self, part: int) -> None:
        """For one thread at a time."""
        self.held -= sum(map(len, self._pieces[part]))
        self._pieces[part] = []
