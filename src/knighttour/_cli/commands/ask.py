"""Bare `knighttour`: ask for the width and the height."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from ..._api.solve import solve
from ..._errors import InputError, NoTourError
from ..._model.notation import side
from ..._tour import walk_of
from ..console import is_terminal, say, unless_unread
from ..output import show, summary


def run(arguments: list[str]) -> int:
    answers = _answers()
    width = _ask("width", "columns", answers)
    height = _ask("height", "rows", answers)
    try:
        tour = walk_of(solve(height, width))
    except NoTourError as error:
        with unless_unread():
            words = f"There is no tour on a board {width} wide and {height} high: {error.reason}."
            print(words, flush=True)
        say(f"knighttour {height}x{width} --longest finds a path that skips squares.")
        return 1
    show(tour, "grid")
    say(summary(tour))
    return 0


def _answers() -> Iterator[str]:
    """Word by word, so that both answers may be piped in on one line."""
    while sys.stdin is not None and (line := sys.stdin.buffer.readline(1000)):
        yield from line.decode("utf-8-sig", "replace").split() or [""]


def _ask(name: str, lines: str, answers: Iterator[str]) -> int:
    while True:
        say(f"Board {name} ({lines}): ", end="")
        answer = next(answers, None)
        if answer is None or not is_terminal(sys.stdin):
            say("")
        if answer is None:
            raise InputError(f"the input ended before the {name} was given")
        try:
            return side(answer, f"the {name}")
        except InputError as error:
            say(f"Try again: {error}.")
