"""Finds the letters for the start and the end in a drawn board, and tells them from labels."""

from __future__ import annotations

import re

from ..text.tokens import Text

# Marks to stand in for them, as the tokenizer takes any letter for a label or a remark.
START, END = "\ue000", "\ue001"
LETTERS = {"S": START, "K": START, "N": START, "E": END}

_LETTER = re.compile(r"(?i:\b(?:nan|none|null|na)\b)|[SKNE]")
_CELL = re.compile(r"[\w.#]")


def with_ends_marked(lines: Text, hole_mark: str | None) -> Text:
    signs = [_CELL.findall(line) or [""] for line in lines.values()]
    firsts, lasts = {each[0] for each in signs}, {each[-1] for each in signs}

    def marked(found: re.Match[str]) -> str:
        letter, line = found[0], found.string
        if letter not in LETTERS or letter == (hole_mark or "").upper() or "=" in line:
            return letter
        # A label has the two before it in the alphabet in its own row, or above or below it.
        earlier = {chr(ord(letter) - 1), chr(ord(letter) - 2)}
        is_label = (
            all(other in line for other in earlier)
            or (earlier <= firsts and not _CELL.search(line, 0, found.start()))
            or (earlier <= lasts and not _CELL.search(line, found.end()))
        )
        return letter if is_label else LETTERS[letter]

    return {number: _LETTER.sub(marked, line) for number, line in lines.items()}
