"""Reads the formats that are ours: JSON, npy, the frames of `steps`, and pictures."""

from __future__ import annotations

import io
import json
import re
import warnings
from typing import Any

import numpy as np

from .._errors import InputError, InvalidTourError, Stats, shown
from .._limits import GRAPH_SQUARES
from .._marks import CARRIED_MARK, CARRIED_SQUARES, CARRIED_VERSION, HOLES_REMARK, JSON_VERSION
from .._notation import read_size, whole_number
from .._numbers import as_numbers, whole_numbers
from .._parsing.tokens import check_nesting
from .._piece import KNIGHT_MOVES
from .._shape import Shape, read_shape
from .candidate import Reading
from .tables import HOLE, table_readings

_CARRIED = re.compile(CARRIED_MARK + r":(\d{1,9}):" + r"(\d{1,10}):" * 4 + r"([0-7]*);")


def read_json(text: str, board: Shape | None) -> list[Reading]:
    check_nesting(text)
    try:
        data = json.loads(text)
    except ValueError as error:
        raise InputError(f"the JSON cannot be read: {error}") from None
    version = whole_number(data.get("format", JSON_VERSION), 'the JSON\'s "format"', 1)
    _check_version(version, JSON_VERSION)
    if not isinstance(data.get("path"), list):
        raise InputError('the JSON has no list "path" of [row, col] pairs')
    if board is None and ("rows" in data or "cols" in data):
        rows, cols = (
            whole_number(data.get(key), f'the JSON\'s "{key}"') for key in ("rows", "cols")
        )
        board = read_shape(*read_size(rows, cols), data.get("holes", ()))
    path = as_numbers(data["path"], board)
    if path.shape[1] != 2:
        raise InputError('the JSON\'s "path" must be a list of [row, col] pairs')
    stats, closed = _stats(data.get("stats")), data.get("closed") is True
    return [Reading("JSON", path, False, board, "", stats, closed)]


def _check_version(version: int, newest: int) -> None:
    if version > newest:
        raise InputError(
            f"the file has format {shown(version)}, newer than this release reads ({newest}); "
            "upgrade knighttour"
        )


def _stats(fields: Any) -> Stats | None:
    if not isinstance(fields, dict):
        return None
    values = [fields.get(name) for name in Stats._fields]
    return Stats._make(values) if list(map(type, values)) == [str, int, int, float] else None


def read_npy(data: bytes, board: Shape | None, hole_mark: str | None) -> list[Reading]:
    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            version = np.lib.format.read_magic(file)
            read_header = getattr(np.lib.format, f"read_array_header_{min(version[0], 2)}_0")
            shape, by_columns, dtype = read_header(file)
    except Exception:  # numpy lets the errors of Python's own parser through
        raise InputError("the npy file's header is damaged") from None
    if dtype.kind not in "iuf":
        raise InputError(f"the npy file must hold numbers, not {dtype}; pickles are never read")
    if len(shape) not in (1, 2) or any(type(side) is not int or side < 1 for side in shape):
        raise InputError(f"the npy file must hold a grid or a path, not the shape {shape}")
    count = shape[0] * (shape[1] if len(shape) == 2 else 1)
    if count * dtype.itemsize > len(data) - file.tell():
        raise InputError("the npy file is cut short")
    array = np.frombuffer(data, dtype, count, file.tell())
    numbers = whole_numbers(np.atleast_2d(array.reshape(shape, order="F" if by_columns else "C")))
    if HOLES_REMARK in data[: file.tell()]:
        numbers = np.where(numbers == 0, HOLE, numbers.astype(np.int64))
    return table_readings(numbers, board, hole_mark, "npy, ")


def is_steps(text: str) -> bool:
    """Boards of `*` and `O` under a line of column indices."""
    if "*" not in text or re.search(r"[^\s\d*O#]", text):
        return False
    return bool(re.match(r"\s*0\s", text)) and not re.search(r"[*O#] +\d", text)


def read_steps(text: str, board: Shape | None) -> list[Reading]:
    frames = [
        [marks for line in frame.split("\n") if (marks := re.sub(r"[\s\d]", "", line))]
        for frame in re.split(r"\n\s*\n", text.strip())
    ]
    shapes = {tuple(map(len, frame)) for frame in frames}
    if len(shapes) != 1 or len(set(shapes.pop())) != 1:
        raise InputError("the boards after each move differ in size")
    rows, cols = len(frames[0]), len(frames[0][0])
    cells = np.frombuffer("".join(map("".join, frames)).encode(), np.uint8).reshape(len(frames), -1)
    changes = np.diff((cells == ord("*")).view(np.int8), axis=0, prepend=np.int8(0))
    sound = (np.count_nonzero(changes, axis=1) == 1) & (changes.sum(axis=1) == 1)
    if not sound.all():
        step = int(np.argmin(sound)) + 1
        raise InvalidTourError(f"step {step} does not mark exactly one more square", step)
    board = board or read_shape(*read_size(rows, cols), (cells[0] == ord("#")).reshape(rows, cols))
    path = np.stack(np.divmod(changes.argmax(axis=1), cols), axis=1)
    return [Reading("the board after each move", path, False, board)]


def picture_comment(data: bytes) -> str:
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            comment = Image.open(io.BytesIO(data), formats=["PNG", "GIF"]).info.get("comment", "")
    except Exception:  # Pillow has no one base for its errors
        raise InputError("the picture is damaged") from None
    return comment.decode("latin-1") if isinstance(comment, bytes) else str(comment)


def read_carried(text: str, board: Shape | None) -> list[Reading]:
    """The tour that our pictures and pages carry as text."""
    if not (found := _CARRIED.search(text)):
        raise InputError(
            "this picture or page carries no tour; those that knighttour makes do, "
            f"up to {CARRIED_SQUARES:,} squares"
        )
    version, rows, cols, row, col = map(int, found.groups()[:5])
    _check_version(version, CARRIED_VERSION)
    moves = np.array(KNIGHT_MOVES)[np.frombuffer(found[6].encode(), np.uint8) - ord("0")]
    path = np.cumsum(np.concatenate([[[row, col]], moves]), axis=0)
    if board is None:
        board = Shape(*read_size(rows, cols))
        if rows * cols <= GRAPH_SQUARES and path.min() >= 0 and (path < (rows, cols)).all():
            holes = np.ones((rows, cols), bool)
            holes[path[:, 0], path[:, 1]] = False
            board = read_shape(*read_size(rows, cols), holes)
    return [Reading("the tour stored in the picture (not its pixels)", path, False, board)]
