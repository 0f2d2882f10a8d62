"""Reads JSON and npy."""

from __future__ import annotations

import io
import json
import math
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from ...._errors import InputError, Stats
from ...._model.geometry import Geometry
from ...._model.geometry.piece import Leaper
from ...._model.notation import read_leaper, read_size, whole_number
from ...._model.shape import Shape, read_shape
from ...marks import HOLES_REMARK, KNIGHTS_VERSION, LATEST_VERSION, npy_header
from ...numbers import Numbers, as_numbers, signed, whole_numbers
from ..arrays import read_header
from ..text.tokens import check_nesting
from ..text.versions import statement, without_remarks
from .candidate import Candidate, Reading, attempt, fuller
from .tables import HOLE, UNVISITED, grid_reading, table_readings

_SPACE = re.compile(r"[\s,]*")


def read_json(text: str, board: Shape | None) -> Iterator[Candidate]:
    """One object, or several after each other."""
    check_nesting(text)
    place, line = len(text) - len(text.lstrip()), 1
    while place < len(text):
        try:
            data, end = json.JSONDecoder().raw_decode(text, place)
        except ValueError as error:
            raise InputError(f"the JSON cannot be read: {error}") from None
        yield attempt(line, json_readings, data, board)
        following = _SPACE.match(text, end)
        assert following
        line, place = line + text.count("\n", place, following.end()), following.end()


def json_readings(data: Any, board: Shape | None) -> list[Reading]:
    if not isinstance(data, dict) or not isinstance(data.get("path"), (list, np.ndarray)):
        raise InputError('the JSON has no list "path" of [row, col] pairs')
    version = whole_number(data.get("format", KNIGHTS_VERSION), 'the JSON\'s "format"', 1)
    given, skips, _ = statement(version, data, data.get("skips") is True)
    geometry = Geometry(**given)
    if (board is None or version == LATEST_VERSION) and ("rows" in data or "cols" in data):
        rows, cols = (
            whole_number(data.get(key), f'the JSON\'s "{key}"') for key in ("rows", "cols")
        )
        stated = read_shape(*read_size(rows, cols), data.get("holes"), None, geometry)
        board = fuller(board, stated)
    path = as_numbers(data["path"], board)
    if path.shape[1:] != ((3,) if geometry.layers else (2,)):
        squares = "[layer, row, col] triples" if geometry.layers else "[row, col] pairs"
        raise InputError(f'the JSON\'s "path" must be a list of {squares}')
    stats, closed = _stats(data.get("stats")), data.get("closed") is True
    reading = Reading("JSON", path, False, board, "", stats, closed, "format" in data)
    stays_open = skips and data.get("closed") is False
    return [reading._replace(given=given, skips=skips, stays_open=stays_open)]


def _stats(fields: Any) -> Stats | None:
    if not isinstance(fields, dict):
        return None
    values = [fields.get(name) for name in Stats._fields]
    return Stats._make(values) if list(map(type, values)) == [str, int, int, float] else None


def read_npy(data: bytes, board: Shape | None, hole_mark: str | None) -> list[Reading]:
    file = io.BytesIO(data)
    shape, by_columns, dtype = read_header(file, "iuf")
    if len(shape) not in (1, 2, 3) or any(type(side) is not int or side < 1 for side in shape):
        raise InputError(f"the npy file must hold a grid or a path, not the shape {shape}")
    count = math.prod(shape)
    if count * dtype.itemsize > len(data) - file.tell():
        raise InputError("the npy file is cut short")
    array = np.frombuffer(data, dtype, count, file.tell())
    numbers = whole_numbers(np.atleast_2d(array.reshape(shape, order="F" if by_columns else "C")))
    remark, _, rest = data[file.tell() + array.nbytes :].partition(b"\n")
    given, says_skips, stated_board = without_remarks(rest.decode("latin-1"))[1]
    ours = {npy_header(dtype.str, shape, *says): says for says in product((False, True), repeat=3)}
    has_holes, shows_leaper, skips = ours.get(data[: file.tell()], (False,) * 3)
    if shows_leaper:
        given = {"leaps": (_first_move(numbers),)}
    if numbers.ndim == 3:
        given = given | {"layers": len(numbers)}
    if has_holes or HOLES_REMARK in data[: file.tell()] or remark == HOLES_REMARK:
        numbers = np.where(numbers == 0, HOLE, signed(numbers))
    if skips := skips or says_skips:
        numbers = np.where(numbers == 0, UNVISITED, signed(numbers))
    elif not given:
        return table_readings(numbers, board, hole_mark, "npy, ")
    reading = grid_reading(numbers, fuller(board, stated_board), hole_mark, "npy, ")
    return [reading._replace(given=given, skips=skips, is_sure=skips)]


def _first_move(grid: Numbers) -> Leaper:
    first, second = np.argwhere(grid == 1), np.argwhere(grid == 2)
    if not len(first) == len(second) == grid.ndim - 1 == 1:
        raise InputError("the npy file is damaged: it lacks the first move, which shows its leaper")
    return read_leaper(np.abs(second[0] - first[0]).tolist())
