"""Completion for bash and zsh, by argcomplete. Only the shell's own requests load this."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable

import argcomplete
from argcomplete.completers import ChoicesCompleter, FilesCompleter

from .._errors import InputError
from . import COMMANDS, WITH_OPTIONS

_SHELLS = ("bash", "zsh")


def run(arguments: list[str]) -> int:
    """`knighttour completion SHELL`."""
    if len(arguments) != 1 or arguments[0] not in _SHELLS:
        raise InputError('name bash or zsh, as in: eval "$(knighttour completion bash)"')
    print(argcomplete.shellcode(["knighttour"], use_defaults=False, shell=arguments[0]))
    return 0


def complete(parser: argparse.ArgumentParser, offers: dict[str, Iterable[str]]) -> None:
    """Answer the shell, and exit. It is offered only what this command takes at that place."""
    line = os.environ.get("COMP_LINE", "")[: int(os.environ.get("COMP_POINT", 0))]
    typed = [word for word in f"{line}.".split()[1:-1] if word not in ("-q", "--quiet")]
    words = {(): COMMANDS, ("help",): WITH_OPTIONS, ("completion",): _SHELLS}
    offers = {**offers, "size": words.get(tuple(typed), ())}
    for action in parser._actions:
        action.completer = (  # type: ignore[attr-defined]
            FilesCompleter()
            if action.metavar == "FILE"
            else ChoicesCompleter(dict.fromkeys(offers.get(action.dest, ()), ""))
        )
    argcomplete.autocomplete(parser, always_complete_options=False)
