"""The version of a file's format, and what the file states with it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...._errors import InputError, shown
from ...._model.geometry import Geometry
from ...._model.limits import SEARCH_SQUARES
from ...._model.notation import read_given, read_size
from ...._model.shape import Shape, read_shape
from ...marks import LATEST_VERSION, LEAPERS_VERSION, REMARK_MARK

if TYPE_CHECKING:
    from ...._model.geometry import Given

_REMARK = re.compile(rf"(?m)^[ \t]*{REMARK_MARK}(\d{{1,9}})(.*)")
_LEAPER = re.compile(r": leaper (\d+,\d+)(?![.,]?\d)")
_FIELD = re.compile(
    r"(skips) (squares)|(size) (\d+x\d+)|(leaper) ([\w,+]+)|(wrap) (\w+)|(layers) (\d+)"
    r"|(runs) ([\d ]+)"
)


class Statement(NamedTuple):
    given: Given
    skips: bool = False
    board: Shape | None = None


def statement(version: int, fields: Mapping[str, Any], skips: bool = False) -> Statement:
    """The fields may name a leaper, a wrap and layers."""
    if version > LATEST_VERSION:
        raise InputError(
            f"the file has format {shown(version)}, newer than this release reads "
            f"({LATEST_VERSION}); upgrade knighttour"
        )
    given = read_given(fields.get("leaper"), fields.get("wrap"), fields.get("layers"))
    if version == LEAPERS_VERSION and "leaps" not in given:
        raise _damaged(version, "names no leaper")
    if version == LATEST_VERSION and not skips and Geometry(**given).is_grid:
        raise _damaged(version, "does not say what that needs")
    return Statement(given, skips and version == LATEST_VERSION)


def _damaged(version: int, fault: str) -> InputError:
    return InputError(
        f"the file has format {version} but {fault}, so it is damaged; or it is "
        "from a newer release, and you must upgrade knighttour"
    )


def without_remarks(text: str) -> tuple[str, Statement]:
    """The text with empty lines in their place, and what they state."""
    if REMARK_MARK not in text:
        return text, Statement({})
    stated = [_read_remark(int(version), rest) for version, rest in set(_REMARK.findall(text))]
    if len({each.given.get("leaps") for each in stated}) > 1:
        raise InputError("the file names several leapers; give each its own file")
    if len({(Geometry(**each.given), each.board and each.board.key()) for each in stated}) > 1:
        raise InputError("the file names several boards; give each its own file")
    return _REMARK.sub("", text), next(iter(stated), Statement({}))


def _read_remark(version: int, rest: str) -> Statement:
    if version != LATEST_VERSION:
        return statement(version, {"leaper": (leaper := _LEAPER.match(rest)) and leaper[1]})
    fields = {}
    for part in re.sub(r"^:|(?<![\s,;])[\s,;]+$", "", rest).split("|"):
        if not (field := _FIELD.fullmatch(part.strip())):
            raise _damaged(version, f"says {shown(part.strip())}, which is no field of it")
        name, value = filter(None, field.groups())
        fields[name] = value
    stated = statement(version, fields, "skips" in fields)
    if "size" in fields:
        size, geometry = read_size(fields["size"]), Geometry(**stated.given)
        return stated._replace(board=board_of_runs(*size, geometry, fields.get("runs")))
    if stated.skips or "runs" in fields:
        raise _damaged(version, "does not say its size")
    return stated


def board_of_runs(rows: int, cols: int, geometry: Geometry, runs: str | None) -> Shape:
    whole = read_shape(rows, cols, geometry=geometry)
    if runs is None:
        return whole
    lengths = [int(length[:19]) for length in runs.split()]
    if sum(lengths) != whole.area or whole.area > SEARCH_SQUARES:
        raise _damaged(LATEST_VERSION, "its runs of squares and holes do not fit its board")
    holes = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(whole.sides)
    return read_shape(rows, cols, holes, geometry=geometry)
