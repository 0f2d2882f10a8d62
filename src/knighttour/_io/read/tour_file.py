"""Tells what kind of file it is, reads it, and verifies its tours."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING

from ..._errors import InputError, KnightTourError
from ..._model.geometry import Geometry
from ..._model.shape import Shape
from ..._model.walk import Walk
from ..checks import Extent
from ..marks import NPY_MAGIC, REMARK_MARK
from .text.decoding import clean, decode
from .text.source import FILE_BYTES, FREE_FORM_BYTES, Source, opened
from .text.versions import Statement, without_remarks
from .tours import boxes, frames, freeform, native, pictures, streamed
from .tours.candidate import Candidate, fuller
from .tours.verdict import Verdict, judge

if TYPE_CHECKING:
    from ..._model.geometry import Given

_WORTH_STREAMING = 1 << 15  # bytes


def read_tours(
    file: str | IO[bytes],
    board: Shape | None,
    mark: str | None,
    wanted: Given | None = None,
    extent: Extent = Extent.WHOLE,
) -> Iterator[Verdict]:
    """At least one verdict. Nothing is raised: what cannot be read has its error as verdict."""
    last, wanted = None, wanted or {}
    try:
        with opened(file) as source:
            for candidate in _candidates(source, board, mark, wanted, extent):
                verdict = judge(candidate, wanted, extent)
                if last is None or not _retells(verdict, last):
                    yield verdict
                last = verdict
    except KnightTourError as error:
        yield Verdict(last.line if last else 1, error)


def _retells(one: Verdict, other: Verdict) -> bool:
    """Programs often print a tour both as moves and as a grid."""
    if not (isinstance(one.outcome, Walk) and isinstance(other.outcome, Walk)):
        return False
    return one.words != other.words and one.outcome.visits_like(other.outcome)


def _candidates(
    source: Source, board: Shape | None, mark: str | None, wanted: Given, extent: Extent
) -> Iterator[Candidate]:
    head = source.head
    if head.startswith(NPY_MAGIC):
        yield Candidate(1, native.read_npy(source.whole(FILE_BYTES), board, mark))
        return
    if head.startswith((b"\x89PNG", b"GIF8")):
        yield from pictures.read_raster(source.whole(FREE_FORM_BYTES), board)
        return
    if head.startswith(b"%PDF"):
        yield from pictures.read_markup(source.whole(FREE_FORM_BYTES).decode("latin-1"), board)
        return
    stated = Statement({})
    if head.startswith(REMARK_MARK.encode()):
        stated = without_remarks(source.take_line().decode("latin-1"))[1]
    # Steps that count along rows as labels do are taken as they stand, in a plain grid.
    geometry, may_skip = Geometry(**wanted | stated.given), stated.skips or extent != Extent.WHOLE
    is_plain = (geometry.may_count_on or may_skip) and not geometry.layers
    if is_plain or len(head) > _WORTH_STREAMING:
        its_board = fuller(board, stated.board)
        if found := streamed.read(source, its_board, mark, geometry, may_skip):
            yield from _as_stated(found, stated)
            return
    text, stated = without_remarks(clean(decode(source.whole(FREE_FORM_BYTES))))
    board, geometry = fuller(board, stated.board), Geometry(**wanted | stated.given)
    if not text.strip():
        raise InputError("the file is empty")
    if re.match(r'\s*\{\s*["}]', text):
        yield from native.read_json(text, board)
    elif re.match(r"\s*<[!?a-z]", text) or r"\begin{tikzpicture}[x=" in text:
        yield from pictures.read_markup(text, board)
    else:
        yield from _as_stated(_written(text, board, mark, geometry, stated.skips), stated)


def _written(
    text: str, board: Shape | None, mark: str | None, geometry: Geometry, skips: bool
) -> Iterable[Candidate]:
    if frames.are_frames(text):
        return frames.read_frames(text.encode().split(b"\n"), board, geometry.layers)
    if geometry.layers:
        return boxes.read_boxes(text, board, mark, geometry.layers)
    if skips or not geometry.is_grid:  # which may look like no tour to the reader of free forms
        plain = re.sub(r"(?m)[ \t]+$", "", text).lstrip("\n").encode()
        if found := streamed.read(Source(io.BytesIO(plain)), board, mark, geometry, skips):
            return found
    return freeform.read_written(text, board, mark, geometry)


def _as_stated(candidates: Iterable[Candidate], stated: Statement) -> Iterator[Candidate]:
    for candidate in candidates:
        if (stated.given or stated.skips) and not isinstance(candidate.readings, KnightTourError):
            readings = [
                reading._replace(given=stated.given, skips=stated.skips)
                for reading in candidate.readings
            ]
            candidate = candidate._replace(readings=readings)
        yield candidate
