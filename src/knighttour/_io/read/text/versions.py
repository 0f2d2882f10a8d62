"""The version of a file's format, and what the file states with it."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from ...._errors import InputError, shown
from ...._model.limits import SEARCH_SQUARES
from ...._model.notation import read_leaper, read_size
from ...._model.piece import Leaper
from ...._model.shape import Shape, read_shape
from ...marks import LATEST_VERSION, LEAPERS_VERSION, REMARK_MARK

_REMARK = re.compile(rf"(?m)^[ \t]*{REMARK_MARK}(\d{{1,9}})(.*)")
_LEAPER = re.compile(r": leaper (\d+,\d+)(?![.,]?\d)")
_FIELDS = re.compile(
    r": (skips) squares \| size (\d+x\d+)(?: \| leaper (\d+,\d+))?(?: \| runs ([\d ]+))?[\s,;]*"
)


class Statement(NamedTuple):
    leaper: Leaper | None = None
    skips: bool = False
    board: Shape | None = None


def statement(version: int, leaper: object, skips: bool = False) -> Statement:
    if version > LATEST_VERSION:
        raise InputError(
            f"the file has format {shown(version)}, newer than this release reads "
            f"({LATEST_VERSION}); upgrade knighttour"
        )
    if version == LEAPERS_VERSION and leaper is None:
        raise _damaged(version, "names no leaper")
    if version == LATEST_VERSION and not skips:
        raise _damaged(version, "does not say what that needs")
    return Statement(None if leaper is None else read_leaper(leaper), version == LATEST_VERSION)


def _damaged(version: int, fault: str) -> InputError:
    return InputError(
        f"the file has format {version} but {fault}, so it is damaged; or it is "
        "from a newer release, and you must upgrade knighttour"
    )


def without_remarks(text: str) -> tuple[str, Statement]:
    """The text with empty lines in their place, and what they state."""
    if REMARK_MARK not in text:
        return text, Statement()
    stated = [_read_remark(int(version), rest) for version, rest in set(_REMARK.findall(text))]
    if len({each.leaper for each in stated}) > 1:
        raise InputError("the file names several leapers; give each its own file")
    if len({each.board and each.board.key() for each in stated}) > 1:
        raise InputError("the file names several boards; give each its own file")
    return _REMARK.sub("", text), next(iter(stated), Statement())


def _read_remark(version: int, rest: str) -> Statement:
    if version == LATEST_VERSION and (fields := _FIELDS.fullmatch(rest)):
        board = board_of_runs(*read_size(fields[2]), fields[4])
        return statement(version, fields[3], skips=True)._replace(board=board)
    return statement(version, (leaper := _LEAPER.match(rest)) and leaper[1])


def board_of_runs(rows: int, cols: int, runs: str | None) -> Shape:
    if runs is None:
        return Shape(rows, cols)
    lengths = [int(length[:19]) for length in runs.split()]
    if sum(lengths) != rows * cols or rows * cols > SEARCH_SQUARES:
        raise _damaged(LATEST_VERSION, "its runs of squares and holes do not fit its board")
    is_hole = np.arange(len(lengths)) % 2 == 1
    return read_shape(rows, cols, np.repeat(is_hole, lengths).reshape(rows, cols))
