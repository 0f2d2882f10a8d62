"""What can go wrong, and the record of a search that errors and tours both carry."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NamedTuple

    import numpy as np
    from numpy.typing import NDArray

    class Stats(NamedTuple):
        method: str
        nodes: int
        backtracks: int
        seconds: float

else:  # importing `typing` would add a quarter to the start-up time
    Stats = namedtuple("Stats", "method nodes backtracks seconds")
    Stats.__doc__ = "The method that ran, the squares it placed and took back, and its time."


class KnightTourError(Exception):
    """The base of all of this package's errors."""

    def __str__(self) -> str:
        return printable(str(self.args[0])) if self.args else ""


class InputError(KnightTourError, ValueError):
    """Bad arguments, unreadable or ambiguous input, or a size past the limits."""


class NoTourError(KnightTourError):
    """It is proved that no such tour exists; `reason` says why."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"no tour: {self.reason}"


class SearchLimitError(KnightTourError):
    """The work stopped at a limit, without an answer; `stats` says how far it came."""

    _route: Any = None

    def __init__(self, message: str, stats: Stats) -> None:
        super().__init__(message, stats)
        self.stats = stats

    @property
    def path(self) -> NDArray[np.int32] | None:
        """Where a depth-first search stood, as a (k, 2) array; None for other engines."""
        if self._route is None:
            return None
        import numpy as np

        squares = np.empty((self._route.length, 2), np.int32)
        self._route.fill_squares(squares, 0)
        return squares


class InvalidTourError(KnightTourError):
    """A given tour is wrong; `step` is the first wrong or missing one, from 1."""

    def __init__(self, message: str, step: int) -> None:
        super().__init__(message, step)
        self.step = step


class PrefixError(InvalidTourError, InputError):
    """An illegal prefix is a wrong tour, and a bad argument."""


class OptionError(InputError, TypeError):
    """A keyword that a call does not take."""


class RuleFailure(BaseException):
    """Carries what a user's rule raised past our own handlers, which might take it for ours."""

    def __init__(self, rule: str, error: Exception) -> None:
        super().__init__(rule, error)
        self.rule, self.error = rule, error


def printable(text: str) -> str:
    """With escapes for what would steer a terminal: control codes, and marks that reorder text."""
    if text.isprintable():
        return text
    codes = *range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)
    return text.translate({code: ascii(chr(code))[1:-1] for code in codes})


def shown(value: object) -> str:
    """A user's value, short enough and on one line for a message."""
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number of over 40 digits"
    text = " ".join(repr(value).split())
    return text if len(text) <= 60 else text[:57] + "..."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def in_bytes(size: float) -> str:
    for unit in "bytes", "kB", "MB", "GB", "TB", "PB":
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:.3g} EB"
