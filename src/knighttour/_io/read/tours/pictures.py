"""Reads the tour that our pictures and pages carry as text."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator

import numpy as np

from ...._errors import InputError
from ...._model import arrays
from ...._model.geometry import Geometry
from ...._model.geometry.piece import moves_of
from ...._model.limits import SEARCH_SQUARES
from ...._model.notation import Square, read_size
from ...._model.shape import Shape, read_shape
from ...marks import CARRIED_MARK, CARRIED_SQUARES, HOLE_COLOUR, digits_a_move
from ...numbers import Numbers
from ..text.versions import board_of_runs, statement
from .candidate import Candidate, Reading, attempt, fuller

_DRAWN_SIDE = 128  # a longer board is sampled, which may miss its holes
_CARRIED = re.compile(
    CARRIED_MARK + r":(\d{1,9}):" + r"(\d{1,10}):" * 4 + r"([0-7]*);(?:squares:(\d{1,10});)?"
    r"(?:leaper:(?P<leaper>[\d,+]{3,999});)?(?:wrap:(?P<wrap>[a-z]+);)?"
    r"(?:layers:(?P<layers>\d{1,10});)?(?:runs:(?P<runs>[\d ]+);)?"
)


def read_raster(data: bytes, board: Shape | None) -> Iterator[Candidate]:
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(io.BytesIO(data), formats=["PNG", "GIF"])
            pixels = np.asarray(image.convert("RGB"), np.int16)  # and the text that follows them
    except Exception:  # Pillow has no one base for its errors
        raise InputError("the picture is damaged") from None
    texts = [v.decode("latin-1") if isinstance(v, bytes) else v for v in image.info.values()]
    like_a_hole = np.abs(pixels - list(bytes.fromhex(HOLE_COLOUR[1:]))).max(axis=2) < 12
    # Smoothed digits meet this colour here and there, but seldom fill a patch with it.
    solid = like_a_hole[2:, 2:] & like_a_hole[1:-1, 1:-1] & like_a_hole[:-2, :-2]
    may_have_holes = bool((solid & like_a_hole[2:, :-2] & like_a_hole[:-2, 2:]).any())
    text = " ".join(text for text in texts if isinstance(text, str))
    return _carried(text, board, may_have_holes)


def read_markup(text: str, board: Shape | None) -> Iterator[Candidate]:
    return _carried(text, board, HOLE_COLOUR in text)


def _carried(text: str, board: Shape | None, may_have_holes: bool) -> Iterator[Candidate]:
    found = list(_CARRIED.finditer(text))
    if len(found) < len(re.findall(CARRIED_MARK + r":\d", text)):
        raise InputError("the tour that this picture or page carries is damaged or cut short")
    if not found:
        raise InputError(
            "this picture or page carries no tour; those that knighttour makes do, "
            f"up to {CARRIED_SQUARES:,} squares and without a window"
        )
    for each in found:
        yield attempt(text.count("\n", 0, each.start()) + 1, _readings, each, board, may_have_holes)


def _readings(found: re.Match[str], board: Shape | None, may_have_holes: bool) -> list[Reading]:
    version, rows, cols, row, col = map(int, found.groups()[:5])
    given, skips, _ = statement(version, found.groupdict(), bool(found["runs"]))
    geometry = Geometry(**given)
    whole = read_shape(*read_size(rows, cols), geometry=geometry)
    length = len(found[6]) // digits_a_move(geometry) + 1
    # Without its count, only the picture itself tells holes from moves that are missing.
    may_have_holes |= max(rows, cols) > _DRAWN_SIDE
    stated = int(found[7]) if found[7] else length if may_have_holes else whole.area
    if length != stated:
        raise InputError(
            f"the tour that this picture or page carries is damaged or cut short: it has "
            f"{length:,} of {stated:,} squares"
        )
    digits = np.frombuffer(found[6].encode(), np.uint8) - ord("0")
    path = _followed(whole, (row, col), digits[: (length - 1) * digits_a_move(geometry)])
    may_infer = board is None or not geometry.is_grid  # as its other files say their holes
    if skips:
        board = fuller(board, board_of_runs(rows, cols, geometry, found["runs"]))
    elif may_infer and whole.area <= SEARCH_SQUARES and (path < whole.sides).all():
        holes = np.ones(whole.sides, bool)
        holes[tuple(path.clip(0).T)] = False
        board = fuller(board, read_shape(rows, cols, holes, None, geometry))
    words = "the tour stored in the picture (not its pixels)"
    return [Reading(words, path, False, board or whole, is_sure=True, given=given, skips=skips)]


def _followed(board: Shape, start: Square, digits: Numbers) -> Numbers:
    if board.geometry.is_grid:
        moves = np.array(moves_of(board.geometry.leaps[0]))[digits]
        return np.cumsum(np.concatenate([np.array([start]), moves]), axis=0)
    places = 8 ** np.arange(digits_a_move(board.geometry))[::-1]
    numbers = (digits.reshape(-1, len(places)) @ places).astype(np.int32)
    if not (path := board.has(start) and board.surface().path(start, numbers.tobytes())):
        raise InputError("the tour that this picture or page carries leaves its board")
    return arrays.public(np.frombuffer(path, np.int32).reshape(-1, 2), board)
