"""The command line: pick the command, run it, and turn errors into one line and a code."""

from __future__ import annotations

import io
import os
import sys

from .._errors import InputError, KnightTourError, RuleFailure
from .console import EXIT_CODES, drop, is_closed_pipe, meant, say

INTERNAL_ERROR = 4
INTERRUPTED = 130
WITH_OPTIONS = ("solve", "compare", "view", "verify", "draw", "count", "list", "puzzle", "grade")
COMMANDS = (*WITH_OPTIONS, "completion", "help")


def main(arguments: list[str] | None = None) -> int:
    try:
        code = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
        return code
    except KnightTourError as error:
        say(f"knighttour: {error}")
        return EXIT_CODES.get(type(error), INTERNAL_ERROR)
    except RuleFailure as failure:
        from .rules import failure_words

        say(f"knighttour: {failure_words(failure)}")
        return EXIT_CODES[InputError]
    except KeyboardInterrupt:
        say("knighttour: interrupted")
        return INTERRUPTED
    except MemoryError:
        say("knighttour: there is not enough free memory")
        return EXIT_CODES[InputError]
    except OSError as error:
        drop(sys.stdout)
        if is_closed_pipe(error):
            return 0
        say(f"knighttour: cannot write the output: {error.strerror or error}")
        return EXIT_CODES[InputError]


def _run(arguments: list[str]) -> int:
    if sys.stdout is None:
        raise InputError("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):  # messages quote marks that a locale may lack
        sys.stdout.reconfigure(errors="backslashreplace")
    if "_ARGCOMPLETE" in os.environ:  # the shell asks what may follow a half-typed line
        typed = f"{os.environ.get('COMP_LINE', '')}.".split()[1:-1]
        first = [word for word in typed if word not in ("-q", "--quiet")][:1]
        arguments = first if first and first[0] in WITH_OPTIONS else ["solve"]
    arguments = _command_first(arguments)
    match arguments:  # a command loads only when it runs
        case []:
            from .commands.ask import run
        case ["compare", *arguments]:
            from .commands.compare import run
        case ["view", *arguments]:
            from .commands.view import run
        case ["verify", *arguments]:
            from .commands.verify import run
        case ["count", *arguments]:
            from .commands.count import run
        case ["puzzle", *arguments]:
            from .commands.puzzle import run
        case ["draw", *arguments]:
            from .commands.draw import run
        case ["grade", *arguments]:
            from .commands.grade import run
        case ["list", *arguments]:
            from .commands.listing import run
        case ["completion", *arguments]:
            from .completion import run
        case _ if all(word[:1].isdigit() for word in arguments):
            from .commands.size_only import run
        case ["solve", *arguments] | [*arguments]:
            from .commands.solve import run
    return run(arguments)


def _command_first(arguments: list[str]) -> list[str]:
    """Take `-q count 5` and `help count` as they are meant, and refuse a mistyped command."""
    match arguments:
        case ["-q" | "--quiet" as flag, word, *rest] if word.isalpha():
            return [*_command_first([word, *rest]), flag]
        case ["help", *rest]:
            return [*_command_first(rest[:1]), "--help"]
        case [word, *_] if word.isalpha() and word not in COMMANDS:
            hint = meant(word, COMMANDS) or "; see knighttour --help"
            raise InputError(f"{word!r} is neither a command nor a size like 8 or 5x6{hint}")
    return arguments
