"""Leaves of a PGN game what the reader of chess names needs: the start and the main line."""

from __future__ import annotations

import re

from ....._errors import InputError
from ....._model.notation import file_name
from ...text.tokens import DEEPEST_NESTING

_TAG = re.compile(r'(?m)^\[(\w+) "([^"\n]*)"\][ \t]*$')
_NUMBERED_MOVE = re.compile(r"\d\.\s*N?x?[a-z]{1,2}\d")
_FIRST_MOVE = re.compile(r"(?m)^[ \t]*1\.+\s*Nx?[a-z]{1,2}\d")
# Outside PGN a semicolon may stand between moves, so it needs a word after it or nothing before.
_COMMENT = re.compile(r"(?m)\{[^{}]*\}|^[ \t]*[;%].*|;[ \t]*[^\W\d_]{2,}\b.*")
_STRICT_COMMENT = re.compile(rf"{_COMMENT.pattern}|;(?![ \t]*(?:\d+\.|$)).*")
_VARIATION = re.compile(r"\([^()]*\)")


def main_line(text: str) -> str:
    """Any other text stays as it is, and each line keeps its number."""
    text, tags = _TAG.subn(lambda tag: _knight_in(tag[2]) if tag[1] == "FEN" else "", text)
    if tags and _NUMBERED_MOVE.search(text):
        return _without_variations(_STRICT_COMMENT.sub(_blank, text))
    if not (found := _FIRST_MOVE.search(text)):
        return text
    head, moves = text[: found.start()], text[found.start() :]
    return re.sub(r"(?m)^[ \t]*;.*", "", head) + _without_variations(_COMMENT.sub(_blank, moves))


def _blank(found: re.Match[str]) -> str:
    return " " + "\n" * found[0].count("\n")


def _without_variations(moves: str) -> str:
    for _ in range(DEEPEST_NESTING):
        moves, count = _VARIATION.subn(_blank, moves)
        if not count:
            break
    return moves


def _knight_in(fen: str) -> str:
    """The name of the square of a position's one knight."""
    ranks = re.sub(r"\d{1,2}", lambda run: "." * int(run[0]), fen.partition(" ")[0]).split("/")
    knights = [
        f"N{file_name(col)}{len(ranks) - row}"
        for row, rank in enumerate(ranks)
        for col, piece in enumerate(rank)
        if piece in "Nn"
    ]
    if len(knights) != 1:
        raise InputError(f"the FEN has {len(knights)} knights, so it does not show the start")
    return knights[0]
