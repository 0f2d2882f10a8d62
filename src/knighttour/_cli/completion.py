"""Completion for bash and zsh, by argcomplete. Only the shell's own requests load this."""

from __future__ import annotations

import argparse
import os

import argcomplete

from .._errors import InputError
from .._formats import FORMATS
from .._piece import LEAPERS
from .._solver.options import METHODS, TIES
from .._symmetry import SYMMETRIES
from . import COMMANDS

_SHELLS = ("bash", "zsh")
_VALUES = {
    "method": METHODS,
    "ties": TIES,
    "format": FORMATS,
    "size": COMMANDS,
    "leaper": LEAPERS,
    "symmetry": SYMMETRIES,
}


def run(arguments: list[str]) -> int:
    """`knighttour completion SHELL`."""
    if len(arguments) != 1 or arguments[0] not in _SHELLS:
        raise InputError('name bash or zsh, as in: eval "$(knighttour completion bash)"')
    print(argcomplete.shellcode(["knighttour"], shell=arguments[0]))
    return 0


def complete(parser: argparse.ArgumentParser) -> None:
    """Answer the shell, and exit."""
    is_first_word = " " not in os.environ.get("COMP_LINE", "").lstrip().partition(" ")[2].lstrip()
    for action in parser._actions:
        if action.dest in _VALUES:
            values = _VALUES[action.dest] if action.dest != "size" or is_first_word else ()
            action.completer = lambda values=values, **_: list(values)  # type: ignore[attr-defined]
    argcomplete.autocomplete(parser, always_complete_options=False)
