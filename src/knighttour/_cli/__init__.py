"""The command line: pick the command, run it, and turn errors into one line and a code."""

from __future__ import annotations

import io
import sys

from .._errors import InputError, InvalidTourError, KnightTourError, NoTourError, SearchLimitError
from .console import drop, is_closed_pipe, say

EXIT_CODES = {NoTourError: 1, InvalidTourError: 1, InputError: 2, SearchLimitError: 3}
INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    try:
        code = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
        return code
    except KnightTourError as error:
        say(f"knighttour: {error}")
        return EXIT_CODES[type(error)]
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
        case ["list", *arguments]:
            from .commands.listing import run
        case _ if all(word[:1].isdigit() for word in arguments):
            from .commands.size_only import run
        case ["solve", *arguments] | [*arguments]:
            from .commands.solve import run
    return run(arguments)
