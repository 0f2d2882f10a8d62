"""Checks a candidate's readings, and gives a verdict only where the reading is sure."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...._errors import InputError, InvalidTourError, KnightTourError, plural
from ...._model.geometry import WRAPS, Geometry
from ...._model.geometry.piece import PIECES, leaps_of, one
from ...._model.walk import Walk
from ...checks import Extent, check_grid, check_squares, require_closed
from .candidate import Candidate, Reading, moves_in

if TYPE_CHECKING:
    from ...._model.geometry import Given

_FEW_MOVES = 4  # fewer than these say nothing about the reading
_SMALL_GRID = 16  # squares, on which a few slips spoil most of the moves
_HINTED_NUMBERS = 10**5


class Verdict(NamedTuple):
    line: int
    outcome: Walk | KnightTourError
    words: str = ""  # how the file was read


def judge(candidate: Candidate, wanted: Given, extent: Extent) -> Verdict:
    """What is not `wanted` of the geometry is as the file says, or else as in chess."""
    if isinstance(candidate.readings, KnightTourError):
        return Verdict(candidate.line, candidate.readings)
    note = _passed_over(candidate.passed_over)
    try:
        geometry = _agreed(wanted, candidate.readings[0].given or {})
        if candidate.readings[0].skips and extent == Extent.WHOLE:
            extent = Extent.PART
        tour, words = _best(candidate.readings, geometry, extent, candidate.line, note)
    except KnightTourError as error:
        return Verdict(candidate.line, error)
    return Verdict(candidate.line, tour, words + note)


def _agreed(wanted: Given, stated: Given) -> Geometry:
    geometry, its = Geometry(**stated | wanted), Geometry(**wanted | stated)
    if not set(geometry.leaps) & set(its.leaps):
        theirs = f"the file holds {one(its.leaper)}'s tour"
        raise InvalidTourError(f"step 2 is not {one(geometry.leaper)}'s move: {theirs}", 2)
    if its.layers and its.layers != geometry.layers:
        ours = f"has {geometry.layers}" if geometry.layers else "is no box"
        raise InputError(f"the file's box has {plural(its.layers, 'layer')}, but the board {ours}")
    return geometry


def _passed_over(lines: Sequence[int]) -> str:
    if not lines:
        return ""
    listed = ", ".join(map(str, lines[:3])) + (f" and {len(lines) - 3} more" if lines[3:] else "")
    return f", passing over line{'s' * (len(lines) > 1)} {listed}"


def _best(
    readings: Sequence[Reading], geometry: Geometry, extent: Extent, line: int, note: str
) -> tuple[Walk, str]:
    """The reading that gives a tour, or else the error of the likeliest."""
    found: list[tuple[Walk, str]] = []
    failures: list[tuple[InvalidTourError, Reading]] = []
    for reading in readings:
        if found and reading.is_last_resort:
            continue
        try:
            found.append(_checked(reading, geometry, extent))
        except InvalidTourError as failure:
            failures.append((failure, reading))
        except InputError:
            if reading is readings[-1] and not found and not failures:
                raise
    if found:
        # A path may well fit several readings. A whole tour is the likelier, and then our own.
        found = [each for each in found if each[0].is_whole] or [
            min(found, key=lambda each: "from 1" in each[1])
        ]
        if not all(tour.visits_like(found[0][0]) for tour, _ in found[1:]):
            raise InputError(
                f"the file is one tour as {found[0][1]}, and another as {found[-1][1]}; "
                "write it as rows of a grid, or as chess names"
            )
        return found[0]
    wrong, reading = max(failures, key=lambda pair: (pair[1].moves(geometry)[0], pair[0].step))
    right, moves = reading.moves(geometry)
    misread = f"the file was probably not understood: read from line {line} as {reading.words}, "
    is_astray = not reading.is_sure and moves >= _FEW_MOVES and 2 * right <= moves
    other_board = _other_board(reading, geometry)
    hint = is_astray and (other_board or _other_piece(reading, geometry))
    if is_astray and (hint or not _is_small_and_whole(reading, geometry)):
        raise InputError(
            misread
            + f"only {right:,} of {moves:,} moves {'is' if right == 1 else 'are'} "
            + f"{one(geometry.leaper)}'s{hint}"
        )
    if reading.doubt:
        raise InputError(f"{misread}it is no tour, but {reading.doubt}")
    words = f"{wrong}; the file was read as {reading.words}{note}{other_board}"
    raise InvalidTourError(words, wrong.step)


def _is_small_and_whole(reading: Reading, geometry: Geometry) -> bool:
    """A grid with each step once, which is no list of its squares' indices either."""
    if not reading.is_grid or reading.numbers.size > _SMALL_GRID:
        return False
    steps = reading.numbers.ravel().astype(np.int64)
    steps -= steps.min() == 1
    right, moves = moves_in(np.stack(np.divmod(steps, reading.numbers.shape[1]), axis=1), geometry)
    return sorted(steps) == list(range(len(steps))) and 2 * right <= moves


def _other_piece(reading: Reading, geometry: Geometry) -> str:
    for name, piece in PIECES.items():
        right, moves = reading.moves(Geometry(leaps_of(piece)))
        if 2 * right > moves and piece != geometry.leaper:
            return f"; if it is {one(piece)}'s tour, say --leaper {name}"
    return ""


def _other_board(reading: Reading, geometry: Geometry) -> str:
    """A wrap or a box on which it is a tour. What comes through a pipe names neither."""
    if not geometry.is_grid or reading.given or reading.numbers.size > _HINTED_NUMBERS:
        return ""
    others = {f"--wrap {wrap}": (reading, Geometry(geometry.leaps, wrap)) for wrap in WRAPS}
    rows = len(reading.numbers) if reading.is_grid and not reading.board else 0
    for layers in (count for count in range(2, rows // 2 + 1) if rows % count == 0):
        box = reading._replace(numbers=reading.numbers.reshape(layers, rows // layers, -1))
        others[f"--layers {layers}"] = box, Geometry(geometry.leaps, None, layers)
    for option, other in others.items():
        with suppress(KnightTourError):
            _checked(*other, Extent.WHOLE)
            return f"; it is a tour with {option}"
    return ""


def _checked(reading: Reading, geometry: Geometry, extent: Extent) -> tuple[Walk, str]:
    words, board = reading.words, reading.board and reading.board.on(geometry)
    if reading.is_grid:
        tour, first = check_grid(reading.numbers, board, reading.hint, geometry, extent)
        words += f" from {first}"
    else:
        tour = check_squares(reading.numbers, board, reading.hint, geometry, extent)
    tour.route.stays_open = reading.stays_open and tour.skips
    if reading.claims_closed:
        require_closed(tour)
    return Walk(tour.board, tour.route, reading.stats or tour.stats), words
