"""A verdict on a tour: as a line of text, of JSON or of CSV."""

from __future__ import annotations

import csv
import json
import re
import sys
from typing import Any

from .._errors import InvalidTourError, plural, printable
from .._io.read.tours.verdict import Verdict
from .._io.write.text import json_with_path
from .._model import measures
from .._model.geometry.piece import KNIGHT, name_of
from .._model.walk import Walk
from .console import board_words, emit, path_words

FORMATS = "text", "json", "csv"
WORDS = "valid", "invalid", "unreadable"  # by exit code

_COLUMNS = "file", "line", "valid", "rows", "cols", "closed", "step", "reason"
_MEASURES = "crossings", "turns", "symmetries", "magic"
# Where a spreadsheet could see a formula begin. In many countries its cells end at semicolons.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])""")


def code_of(verdict: Verdict) -> int:
    if isinstance(verdict.outcome, Walk):
        return 0
    return 1 if isinstance(verdict.outcome, InvalidTourError) else 2


class Report:
    def __init__(self, format: str, describes: bool, with_copies: bool) -> None:
        self.format, self.describes, self.is_begun = format, describes, False
        self.columns = _COLUMNS + _MEASURES * describes + ("copy_of",) * with_copies

    def add(self, verdict: Verdict, name: str | None, copy_of: str | None = None) -> None:
        """`name` is for telling it from others."""
        tour = verdict.outcome if isinstance(verdict.outcome, Walk) else None
        measured = _measured(tour) if tour and self.describes else {}
        if self.format == "text":
            print(printable(_words(verdict, name, measured)))
            return
        fields = ({} if name is None else {"file": name}) | _fields(verdict) | measured
        fields |= {"copy_of": copy_of} if copy_of else {}
        if self.format == "csv":
            self._add_row(fields | {"line": verdict.line})
        else:
            head = json.dumps(fields)
            emit(json_with_path(head, tour) if tour else [f"{head}\n".encode()])

    def _add_row(self, fields: dict[str, Any]) -> None:
        table = csv.writer(sys.stdout, lineterminator="\n")
        if not self.is_begun:
            self.is_begun = True
            table.writerow(self.columns)
        table.writerow(_cell(fields.get(column)) for column in self.columns)


def _cell(value: object) -> object:
    match value:
        case bool():
            return str(value).lower()
        case list():
            return " ".join(value)
        case str():
            return _FORMULA.sub(r"\1'", printable(value))
    return value


def _fields(verdict: Verdict) -> dict[str, Any]:
    outcome = verdict.outcome
    if isinstance(outcome, InvalidTourError):
        return {"valid": False, "step": outcome.step, "reason": str(outcome)}
    if not isinstance(outcome, Walk):
        return {"valid": None, "reason": str(outcome)}
    board = outcome.board
    fields = {"valid": True, "rows": board.height, "cols": board.cols, "closed": outcome.closed}
    skipped = {"skipped": board.squares - len(outcome)} if outcome.skips else {}
    return {**fields, **board.geometry.arguments(), **skipped}


def _words(verdict: Verdict, name: str | None, measured: dict[str, Any]) -> str:
    outcome, place = verdict.outcome, "" if name is None else f"{name}:{verdict.line}: "
    if not isinstance(outcome, Walk):
        return f"{place}{WORDS[code_of(verdict)]}: {outcome}"
    kind = "a closed" if outcome.closed else "an open"
    if outcome.board.leaper != KNIGHT:
        kind += f" {name_of(outcome.board.leaper)}'s"
    what = path_words(outcome) if outcome.skips else f"tour of {plural(len(outcome), 'square')}"
    words = f"{place}valid: {kind} {what}{_described(**measured) if measured else ''}"
    return words + f"; {board_words(outcome.board)}, read as {verdict.words}" * (name is not None)


def _measured(tour: Walk) -> dict[str, Any]:
    return {
        "crossings": measures.crossings(tour),
        "turns": measures.turns(tour),
        "symmetries": sorted(measures.symmetries(tour)),
        "magic": measures.magic(tour),
    }


def _described(crossings: int, turns: int, symmetries: list[str], magic: bool) -> str:
    return (
        f"; crossings: {crossings}; turns: {turns}; symmetries: {', '.join(symmetries) or 'none'}; "
        f"magic: {'yes' if magic else 'no'}"
    )
