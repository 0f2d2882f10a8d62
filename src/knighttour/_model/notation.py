"""Reading and naming choices, numbers, sizes, squares and geometries."""

from __future__ import annotations

from operator import index

from .._errors import InputError, shown
from .geometry import CHESS, WRAPS, Geometry
from .geometry.piece import COMPOUNDS, KNIGHT, LEAPERS, PIECES, Leaper
from .limits import LONGEST_SIDE, MOST_LEAPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from typing import Any, SupportsIndex, TypeAlias

    from .geometry import Given

    SquareLike: TypeAlias = str | Sequence[SupportsIndex]
    LeaperLike: TypeAlias = str | Sequence[SupportsIndex] | Sequence[str | Sequence[SupportsIndex]]

Square = tuple[int, int]

_TIMES_IN_AN_ASCII_LOCALE = "\udcc3\udc97"


def check_choice(value: object, choices: Collection[str], what: str) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"unknown {what} {shown(value)}; choose from {', '.join(choices)}")


def whole_number(value: Any, what: str, least: int | None = None) -> int:
    """Any kind of integer but a bool."""
    try:
        if type(value).__name__ in ("bool", "bool_"):
            raise TypeError
        number = index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {shown(value)}") from None
    if least is not None and number < least:
        raise InputError(f"{what} must be at least {least}, not {shown(number)}")
    return number


def amount(value: Any, what: str, least: int) -> int:
    """A whole number that may be large, and so be written like 1e6."""
    is_whole_float = isinstance(value, float) and value.is_integer()
    return whole_number(int(value) if is_whole_float else value, what, least)


def side(value: object, what: str) -> int:
    if type(value) is int and 0 < value <= LONGEST_SIDE:
        return value
    number = whole_number(_number_in(value) if isinstance(value, str) else value, what, 1)
    if number > LONGEST_SIDE:
        raise InputError(f"{what} is past the limit of {LONGEST_SIDE:,} squares a side")
    return number


def _number_in(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text


def read_size(size: object, cols: object = None) -> tuple[int, int]:
    """`8`, `(5, 6)`, "5x6", "5×6" or "5 6"; or the rows, with the columns apart."""
    if cols is None:
        parts: Sequence[object] = (size,)
        if isinstance(size, str):
            text = size.lower().replace("×", "x").replace(_TIMES_IN_AN_ASCII_LOCALE, "x")
            parts = text.split("x") if "x" in text else text.split()
            if not 0 < len(parts) < 3 or any(isinstance(_number_in(p), str) for p in parts):
                hint = "; a box's layers are given apart" * (len(parts) == 3 and "x" in text)
                raise InputError(f"the size must be like 8 or 5x6, not {shown(size)}{hint}")
        elif isinstance(size, (tuple, list)) and len(size) == 2:
            parts = size
        if len(parts) == 1:
            length = side(parts[0], "the size")
            return length, length
        size, cols = parts
    return side(size, "the number of rows"), side(cols, "the number of columns")


def read_window(window: object, rows: int, cols: int) -> tuple[range, range]:
    if not (isinstance(window, tuple) and len(window) == 2):
        raise InputError(f"a window takes two slices of whole numbers, not {shown(window)}")
    return _lines(window[0], rows), _lines(window[1], cols)


def _lines(part: object, count: int) -> range:
    try:
        if isinstance(part, slice):
            return range(count)[part]
    except (TypeError, ValueError):
        pass
    raise InputError(f"a window takes two slices of whole numbers, not {shown(part)}")


def coordinates(square: Any, rows: int, what: str) -> Square:
    """A square's row and column, which may be off the board."""
    if isinstance(square, str):
        text = square.strip().lower()
        letters = text.rstrip("0123456789")
        if letters.isascii() and letters.isalpha() and len(letters) < len(text) < 20:
            return rows - int(text[len(letters) :]), file_index(letters)
        parts: Any = [_number_in(part) for part in text.strip("()[]").split(",")]
    else:
        parts = () if isinstance(square, (bytes, set, frozenset, dict)) else square
    try:
        row, col = parts
        if type(row) is type(col) is int:
            return row, col
        return whole_number(row, what), whole_number(col, what)
    except (TypeError, ValueError):
        raise InputError(
            f"{what} must be a row and a column like 0,0 or a name like a1, not {shown(square)}"
        ) from None


def read_square(square: object, rows: int, cols: int, what: str) -> Square:
    row, col = coordinates(square, rows, what)
    if not (0 <= row < rows and 0 <= col < cols):
        given = shown(square) if isinstance(square, str) else f"({shown(row)}, {shown(col)})"
        raise InputError(
            f"{what} {given} is off the {rows}x{cols} board, which runs from 0,0 to "
            f"{rows - 1},{cols - 1}, or a1 to {file_name(cols - 1)}{rows}"
        )
    return row, col


def box_coordinates(square: Any, what: str) -> tuple[int, int, int]:
    """A square's layer, row and column, which may be outside the box."""
    parts = () if isinstance(square, (bytes, set, frozenset, dict)) else square
    if isinstance(square, str):
        parts = [_number_in(part) for part in square.strip().strip("()[]").split(",")]
    try:
        layer, row, col = (whole_number(part, what) for part in parts)
    except (TypeError, ValueError):
        raise InputError(
            f"in a box, {what} must be a layer, a row and a column like 0,0,0, not {shown(square)}"
        ) from None
    return layer, row, col


def read_geometry(leaper: object, wrap: object, layers: object) -> Geometry:
    if (leaper is KNIGHT or leaper is None) and wrap is layers is None:
        return CHESS
    return Geometry(**read_given(leaper, wrap, layers))


def read_given(leaper: object, wrap: object, layers: object) -> Given:
    """What is None is left out."""
    given: Given = {} if leaper is None else {"leaps": read_leaps(leaper)}
    if wrap is not None:
        given["wrap"] = wrap.strip().lower().replace("ö", "o") if isinstance(wrap, str) else wrap
        check_choice(given["wrap"], WRAPS, "wrap")
    if layers is not None:
        given["layers"] = side(layers, "the number of layers")
    return given


def read_leaps(piece: Any) -> tuple[Leaper, ...]:
    """One leaper or several: a list of them, a name like "king", or "0,3+2,2"."""
    parts: list[Any]
    if isinstance(piece, str):
        is_signed = piece.strip(" ([").startswith("+") or ",+" in piece.replace(" ", "")
        parts = [piece] if is_signed else piece.split("+")
    elif isinstance(piece, (bytes, dict)) or not hasattr(piece, "__iter__"):
        parts = [piece]
    else:
        parts = list(piece) if getattr(piece, "ndim", 1) else [piece]
        if not parts:
            raise InputError("the leaper has no leap, so it cannot move")
        if not all(hasattr(part, "__len__") and getattr(part, "ndim", 1) for part in parts):
            parts = [piece if hasattr(piece, "__len__") else parts]
    leaps = set[Leaper]()
    for part in parts:
        named = COMPOUNDS.get(part.strip().lower()) if isinstance(part, str) else None
        leaps.update(named or [read_leaper(part)])
    if len(leaps) > MOST_LEAPS:
        raise InputError(f"a piece with {len(leaps)} leaps is past the limit of {MOST_LEAPS}")
    return tuple(sorted(leaps))


def read_leaper(leaper: Any) -> Leaper:
    """A name, `(1, 4)` or "1,4"."""
    parts = () if isinstance(leaper, (bytes, dict)) else leaper
    if isinstance(leaper, str):
        text = leaper.strip().lower()
        parts = LEAPERS.get(text) or [_number_in(part) for part in text.strip("()[]").split(",")]
    try:
        short, long = sorted(whole_number(part, "a leap") for part in parts)
    except (TypeError, ValueError):
        raise InputError(
            f"the leaper must be two lengths like 1,4 or one of {', '.join(PIECES)}, "
            f"or several like 0,3+2,2; not {shown(leaper)}"
        ) from None
    if short < 0 or not 0 < long <= LONGEST_SIDE:
        raise InputError(
            f"a leaper's lengths must be from 0 to {LONGEST_SIDE:,}, and not both 0; "
            f"this is {shown(short)},{shown(long)}"
        )
    return short, long


def file_index(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("a") + 1
    return number - 1


def file_name(col: int) -> str:
    return (file_name(col // 26 - 1) if col >= 26 else "") + chr(ord("a") + col % 26)


def chess_name(square: Square, rows: int) -> str:
    return f"{file_name(square[1])}{rows - square[0]}"


def describe(square: tuple[int, ...], rows: int) -> str:
    """Both spellings, so that nobody need guess which way the rows run. A box has only one."""
    if len(square) == 3:
        return "(layer {}, row {}, col {})".format(*square)
    row, col = square
    place = f"(row {row}, col {col})"
    return f"{chess_name((row, col), rows)} {place}" if 0 <= row < rows and col >= 0 else place
