"""Finds lists of squares in a text, as chess names or as pairs, and cuts them into tours."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from ....._model.geometry import Geometry
from ....._model.notation import Square, file_index
from ....._model.shape import Shape
from ....numbers import Numbers, may_be_move
from ...text.tokens import Text
from .. import tables
from ..candidate import Candidate, Reading, attempt, moves_in
from . import doubts

TAKEN = "read already"  # in place of a line

# "b1", "Nb1", "Nxb1", "b1c3". A bare N may be a file, so `take_names` decides about it.
_NAME = re.compile(r"(?<![^\W\d])([A-Za-z]{1,8})(\d{1,10})")
_LIKE_A_NAME = re.compile(r"(?i)\b(?:step|move|row|col|int|float|utf|case|tour|test)\d+")
_SIZE_OR_EXPONENT = re.compile(r"(?<![A-Za-z\d])\d+(?:\.\d*)?[xXeE][+-]?\d+")
_KNIGHT = re.compile(r"(?:N|Kt|S)x?(?=[a-z])")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NUMBER = r"(-?\d{1,10})"
_SURE_PAIRS = (
    re.compile(
        rf"[\[({{<]\s*(?:\w+\s*[=:]\s*)?{_NUMBER}(?:\.0*)?(?:\s*[,;/|:]\s*|\s+(?:\.\s+)?)"
        rf"(?:\w+\s*[=:]\s*)?{_NUMBER}(?:\.0*)?\s*[\])}}>]"
    ),
    re.compile(rf"(?i)\b(?:row|x)[ :=]*{_NUMBER}[ ,;]+(?:col|column|y)[ :=]*{_NUMBER}"),
)
# These signs also stand in fractions, times and rows, so they count only if the moves fit.
_LIKELY_PAIRS = [
    re.compile(rf"(?<![\d{sign}])(\d{{1,10}}){sign} ?(\d{{1,10}})(?!\d|{sign}\d)")
    for sign in map(re.escape, ",/.:;-|_x")
]
_LOOK_AHEAD = 6  # squares
_LEAST_TOUR = 4


class _Listed(NamedTuple):
    number: int
    squares: list[Square]
    words: tuple[str, ...]


def take_names(text: Text, board: Shape | None, geometry: Geometry) -> list[Candidate]:
    """Each `take` marks the lines that it has read."""
    found = [name for line in text.values() for name in _NAME.findall(line)]
    has_piece = 3 * sum(bool(_KNIGHT.match(letters)) for letters, _ in found) > len(found)

    def names(line: str) -> list[Square]:
        line = _SIZE_OR_EXPONENT.sub(" ", line)
        if 2 * len(_LIKE_A_NAME.findall(line)) >= len(_NAME.findall(line)) or len(found) < 999:
            line = _LIKE_A_NAME.sub(" ", line)  # on a very wide board, these are files
        listed = _NAME.findall(line)
        if 5 * len(listed) < len(re.findall(r"\d+", line)):
            return []
        return [
            (file_index((_KNIGHT.sub("", file, 1) if has_piece else file).lower()), int(rank))
            for file, rank in listed
        ]

    return (
        _take(text, _listed(text, names, _NAME), tables.name_readings, board, geometry)
        if found
        else []
    )


def take_pairs(text: Text, board: Shape | None, geometry: Geometry) -> list[Candidate]:
    found = []
    for pattern in *_SURE_PAIRS, *_LIKELY_PAIRS:

        def pairs(line: str, pattern: re.Pattern[str] = pattern) -> list[Square]:
            listed = [(int(row), int(col)) for row, col in pattern.findall(line)]
            return listed if 4 * len(listed) > len(re.findall(r"\d+", line)) else []

        lines = _listed(text, pairs, pattern)
        squares = [square for line in lines for square in line.squares]
        is_all = squares[1:] and not any(pattern.sub("", line).strip() for line in text.values())
        if pattern in _SURE_PAIRS or _are_mostly_moves(
            squares, geometry, 1 if is_all else _LEAST_TOUR
        ):
            found += _take(text, lines, pair_readings, board, geometry)
    return found


def pair_readings(pairs: Numbers, board: Shape | None) -> list[Reading]:
    readings = tables.pair_readings(pairs, board)
    # Such a list often begins with the board's size.
    if len(pairs) - 1 == pairs[0].prod() > _LEAST_TOUR:
        readings += tables.pair_readings(pairs[1:], board, "its size, and then ")
    return readings


def _are_mostly_moves(squares: list[Square], geometry: Geometry, least: int = _LEAST_TOUR) -> bool:
    moved = [s for s, before in zip(squares, [None, *squares], strict=False) if s != before]
    right, moves = moves_in(np.array(moved).reshape(-1, 2), geometry)
    return moves >= least and 2 * right > moves


def _listed(
    text: Text, find: Callable[[str], list[Square]], pattern: re.Pattern[str]
) -> list[_Listed]:
    """The lines that have squares; of "From a1: a1 b3 c5", only what follows the title."""
    lines = [(number, line, squares) for number, line in text.items() if (squares := find(line))]
    is_long = any(len(squares) > 2 for _, _, squares in lines)
    listed = []
    for number, line, squares in lines:
        title, _, rest = line.rpartition(":")
        if _WORD.search(pattern.sub("", title)) and len(find(rest)) > max(
            2 * len(find(title)), is_long
        ):
            line, squares = rest, find(rest)
        listed.append(
            _Listed(number, squares, tuple(_WORD.findall(pattern.sub(" ", line).lower())))
        )
    return listed


def _take(
    text: Text,
    lines: list[_Listed],
    read: Callable[..., list[Reading]],
    board: Shape | None,
    geometry: Geometry,
) -> list[Candidate]:
    weights = Counter[tuple[str, ...]]()
    for line in lines:
        weights[line.words] += len(line.squares)
    usual = max(weights, key=weights.__getitem__, default=())
    body = [n for n in lines if n.words in (usual, ()) or len(n.squares) > max(2, len(n.words))]
    # Squares in titles are no tour, unless there is nothing else.
    squares = [square for line in body for square in line.squares]
    are_apart = _are_short(body) and all(b.number > a.number + 2 for a, b in pairwise(body))
    in_titles = are_apart and (usual or not _are_mostly_moves(squares, geometry))
    if len(squares) < _LEAST_TOUR or in_titles:
        others = (text[number] for number in set(text) - {line.number for line in lines})
        if not body or any(line == TAKEN or re.search(r"\d", line) for line in others):
            return []
    place = {line.number: index for index, line in enumerate(lines)}
    in_body, found = {line.number for line in body}, []
    for tour in list(split_tours(body, geometry)):
        first, stop = place[tour[0].number], place[tour[-1].number] + 1
        before = [line for line in lines[max(first - 1, 0) : first] if line.number not in in_body]
        after = [line for line in lines[stop : stop + 1] if line.number not in in_body]
        its = lines[first:stop]
        doubt = doubts.about_list(text, {line.number: line.squares for line in its}, geometry)
        found.append(
            attempt(tour[0].number, _readings, before, its, after, read, board, geometry, doubt)
        )
        text.update((line.number, TAKEN) for line in lines[first:stop])
    return found


def _are_short(lines: list[_Listed]) -> bool:
    return all(len(line.squares) <= 2 for line in lines)


def _readings(
    before: list[_Listed],
    lines: list[_Listed],
    after: list[_Listed],
    read: Callable[..., list[Reading]],
    board: Shape | None,
    geometry: Geometry,
    doubt: str,
) -> list[Reading]:
    """A remark such as "Start: a1" may be part of it, if that square is new and joins it."""
    listed = [square for line in lines for square in line.squares]
    squares = list(listed)
    for line in before:
        if line.squares[-1] not in squares and may_be_move(line.squares[-1], squares[0], geometry):
            squares.insert(0, line.squares[-1])
    for line in after:
        if line.squares[0] not in squares and may_be_move(line.squares[0], squares[-1], geometry):
            squares.append(line.squares[0])
    readings = read(np.array(listed), board)
    if squares != listed:
        readings += read(np.array(squares), board)
    doubt = doubt or doubts.about_repeats(readings[0], geometry)
    return [reading._replace(doubt=doubt) for reading in readings]


def split_tours(lines: list[_Listed], geometry: Geometry) -> Iterator[list[_Listed]]:
    """A tour begins on a line where the squares begin to repeat, or after a full rectangle."""
    first, seen = 0, set[Square]()
    box = [10**10, 10**10, -1, -1]
    for index, line in enumerate(lines):
        is_full = len(seen) == (box[2] - box[0] + 1) * (box[3] - box[1] + 1) >= 12
        if (is_full or line.squares[0] in seen) and _begins_anew(
            lines, first, index, seen, is_full, geometry
        ):
            yield lines[first:index]
            first, seen, box = index, set(), [10**10, 10**10, -1, -1]
        seen.update(line.squares)
        for axis, values in enumerate(zip(*line.squares, strict=True)):
            box[axis], box[axis + 2] = min(box[axis], *values), max(box[axis + 2], *values)
    if lines:
        yield lines[first:]


def _begins_anew(
    lines: list[_Listed], first: int, index: int, seen: set[Square], full: bool, geometry: Geometry
) -> bool:
    line, last = lines[index], lines[index - 1]
    coming = (square for later in lines[index : index + _LOOK_AHEAD] for square in later.squares)
    ahead = list(islice(coming, _LOOK_AHEAD))
    if len(ahead) < _LEAST_TOUR:
        return False
    is_next = line.number == last.number + 1
    if is_next and len(line.squares) == 2 and last.squares[-1] == ahead[0]:
        return False  # moves written as from and to
    is_joined = is_next and may_be_move(last.squares[-1], ahead[0], geometry)
    if is_joined and len(line.squares) <= 2 and line.squares[-1] == lines[first].squares[0]:
        following = lines[index + 1]
        if following.number > line.number + 1 or not may_be_move(
            line.squares[-1], following.squares[0], geometry
        ):
            return False  # a loop names its first square again
    repeats = len(seen) >= _LOOK_AHEAD and sum(square in seen for square in ahead) >= len(ahead) - 1
    return repeats or (full and not is_joined)


def split_rows(numbers: list[int], pairs: list[Square], geometry: Geometry) -> Iterator[slice]:
    """Where each tour lies in a table with a square on each of these lines."""
    first = 0
    for tour in split_tours(
        [_Listed(n, [pair], ()) for n, pair in zip(numbers, pairs, strict=True)], geometry
    ):
        yield slice(first, first := first + len(tour))
