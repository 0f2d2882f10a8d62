"""Reads the format `steps`, the board after each move, one board at a time."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from ...._errors import InputError, InvalidTourError
from ...._model.geometry import Geometry
from ...._model.shape import Shape, read_shape
from ...numbers import Numbers
from ..text.layers import check_layers
from .candidate import Candidate, Reading

_LABELS = b" \t0123456789"


def are_frames(text: str) -> bool:
    """Boards of `*` and `O` under a line of column indices."""
    if "*" not in text or re.search(r"[^\s\d*O#]", text):
        return False
    return bool(re.match(r"\s*0\s", text)) and not re.search(r"[*O#] +\d", text)


def read_frames(
    lines: Iterable[bytes], board: Shape | None, layers: int | None = None
) -> Iterator[Candidate]:
    """A board with one visited square begins a tour."""
    path: list[int] = []
    first_line, before, fault = 1, np.zeros((0, 0), np.uint8), None

    def ended() -> Candidate:
        if fault:
            return Candidate(first_line, fault)
        check_layers([len(before)], layers or 1)
        marks = before.reshape(layers, -1, before.shape[1]) if layers else before
        squares = np.stack(np.unravel_index(path, marks.shape), axis=1)
        rows, cols = marks.shape[-2:]
        shape = board or read_shape(rows, cols, marks == ord("#"), None, Geometry(layers=layers))
        reading = Reading("the board after each move", squares, False, shape, is_sure=True)
        return Candidate(first_line, [reading])

    for line, frame in _frames(lines):
        if not before.size or np.count_nonzero(frame == ord("*")) == 1:
            if before.size:
                yield ended()
            path, first_line, fault = [], line, None
            before = np.where(frame == ord("*"), np.uint8(ord("O")), frame)
        if frame.shape != before.shape:
            raise InputError(f"the board on line {line} differs in size from the one before")
        changed = np.flatnonzero(frame != before)
        if bytes([*before.flat[changed[:2]], *frame.flat[changed[:2]]]) == b"O*":
            path.append(int(changed[0]))
        elif not fault:
            step = len(path) + 1
            fault = InvalidTourError(f"step {step} does not mark exactly one more square", step)
        before = frame
    yield ended()


def _frames(lines: Iterable[bytes]) -> Iterator[tuple[int, Numbers]]:
    for is_blank, group in groupby(enumerate(lines, 1), lambda line: not line[1].strip()):
        if is_blank:
            continue
        numbers, texts = zip(*group, strict=True)
        rows = [marks for text in texts if (marks := text.translate(None, _LABELS))]
        cells = b"".join(rows)
        if len(set(map(len, rows))) != 1 or cells.translate(None, b"*O#"):
            raise InputError(f"line {numbers[0]} does not begin a whole board of *, O and #")
        yield numbers[0], np.frombuffer(cells, np.uint8).reshape(len(rows), -1)
