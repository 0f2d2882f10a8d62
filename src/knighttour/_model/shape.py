"""A board as the package sees it. `Board` is its public face."""

from __future__ import annotations

from itertools import repeat

from .._core.graph import Graph, count_holes, grid, new_mask
from .._errors import InputError, shown
from .limits import SEARCH_SQUARES, SPARSE_HOLES
from .notation import Square, describe, read_square, whole_number
from .piece import KNIGHT, Leaper, is_move, numbered_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, TypeVar

    import numpy as np
    from numpy.typing import NDArray

    from .symmetry import Isometry

    _Item = TypeVar("_Item")


class SparseMask(bytes):
    """For a board past `SEARCH_SQUARES`. It holds only the places of the holes, as int64 in order.

    It is read as a mask is, but the core's functions refuse it.
    """

    @classmethod
    def of(cls, places: Iterable[int]) -> SparseMask:
        from array import array

        return cls(array("q", sorted(places)))

    @property
    def places(self) -> memoryview:
        return memoryview(self).cast("q")

    def __getitem__(self, place: Any) -> Any:
        return self.find(1, place) == place

    def find(self, mark: Any, start: Any = 0, stop: Any = None) -> int:
        from bisect import bisect_left

        following = self.places[bisect_left(self.places, start) :]
        if mark:
            return following[0] if following else -1
        gaps = (place for place, hole in enumerate(following, start) if place != hole)
        return int(next(gaps, start + len(following)))


class Shape:
    """A rectangle with its holes, its clues and its piece. It trusts its arguments."""

    __slots__ = ("area", "clues", "cols", "is_wide", "leaper", "mask", "rows", "squares", "survey")

    def __init__(
        self,
        rows: int,
        cols: int,
        mask: bytes | None = None,
        clues: dict[int, Square] | None = None,
        leaper: Leaper = KNIGHT,
    ) -> None:
        self.leaper, self.is_wide = leaper, False
        self.rows, self.cols, self.area = rows, cols, rows * cols
        self.mask = mask  # a byte a square, 1 on holes; None if there is no hole
        self.squares = self.area
        if mask:
            self.squares -= len(mask.places) if isinstance(mask, SparseMask) else count_holes(mask)
        self.clues = clues or {}  # by step, in order
        self.survey: Any = None  # kept for the rules: its colours, parts and dead ends

    @property
    def size(self) -> str:
        return f"{self.rows}x{self.cols}"

    @property
    def words(self) -> str:
        """As in "an 8x8 board"; 11,000 is said with a vowel first too, but 1,100 is not."""
        spoken = f"{self.rows:,}".partition(",")[0]
        return f"{'an' if spoken[0] == '8' or spoken in ('11', '18') else 'a'} {self.size} board"

    def key(self) -> tuple[object, ...]:
        key = self.rows, self.cols, self.mask, tuple(self.clues.items())
        return key if self.leaper == KNIGHT else (*key, self.leaper)

    def for_leaper(self, leaper: Leaper) -> Shape:
        if leaper == self.leaper:
            return self
        return Shape(self.rows, self.cols, self.mask, self.clues, leaper)

    def core(self, item: _Item) -> _Item:
        """A class or a function of the core, in the build that takes this board's graph."""
        if not self.is_wide:
            return item
        module, name = item.__module__.replace("._core.", "._wide."), item.__name__  # type: ignore[attr-defined]
        return getattr(__import__(module, fromlist=[name]), name)  # type: ignore[no-any-return]

    def graph(self) -> Graph:
        return grid(self.rows, self.cols, self.dense_mask(), self.leaper)

    def dense_mask(self) -> bytes | None:
        if not isinstance(self.mask, SparseMask):
            return self.mask
        from .._system.memory import require_memory

        require_memory(self.area, f"a byte for each square of {self.words}", "take a smaller one")
        return new_mask(self.area, list(self.mask.places))

    def without(self, places: Iterable[int]) -> Shape:
        """With more holes, numbered row by row, and no clues."""
        mask: bytes
        if self.area > SEARCH_SQUARES:
            earlier = self.mask.places if isinstance(self.mask, SparseMask) else ()
            _check_holes(self, len(places := {*earlier, *places}))
            mask = SparseMask.of(places)
        else:
            mask = new_mask(self.area, places, self.mask)
        return Shape(self.rows, self.cols, mask, None, self.leaper)

    def is_move(self, source: Square, target: Square) -> bool:
        return is_move(source, target, self.leaper)

    def has(self, square: Square) -> bool:
        row, col = square
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            return False
        return self.mask is None or not self.mask[row * self.cols + col]

    def moves(self, square: Square, order: Iterable[int] = range(8)) -> list[Square]:
        jumps = filter(None, map(numbered_moves(self.leaper).get, order))
        targets = [(square[0] + down, square[1] + right) for down, right in jumps]
        return list(filter(self.has, targets)) if self.has(square) else []

    def image(self, square: Square, isometry: Isometry) -> Square:
        """Where an isometry that suits the board takes a square."""
        down, right = 2 * square[0] + 1 - self.rows, 2 * square[1] + 1 - self.cols
        return (
            (isometry[0] * down + isometry[1] * right + self.rows - 1) // 2,
            (isometry[2] * down + isometry[3] * right + self.cols - 1) // 2,
        )

    def each_square(self) -> Iterator[Square]:
        return self._each(0) if self.mask else map(divmod, range(self.area), repeat(self.cols))

    def each_hole(self) -> Iterator[Square]:
        return self._each(1)

    def _each(self, mark: int) -> Iterator[Square]:
        place = -1
        while self.mask and 0 <= (place := self.mask.find(mark, place + 1)) < self.area:
            yield divmod(place, self.cols)

    def hole_array(self) -> NDArray[np.bool_]:
        import numpy as np

        return np.frombuffer(self.dense_mask() or bytes(self.area), bool).reshape(self.rows, -1)

    def read(self, square: object, what: str) -> Square:
        return read_square(square, self.rows, self.cols, what)

    def read_visited(self, square: object, what: str) -> Square:
        place = self.read(square, what)
        if not self.has(place):
            raise InputError(f"{what} {self.describe(place)} is a hole")
        return place

    def describe(self, square: Square) -> str:
        return describe(square, self.rows)


def read_shape(
    rows: int, cols: int, holes: object = None, clues: object = None, leaper: Leaper = KNIGHT
) -> Shape:
    """Check a user's holes and clues, for a size that is checked already."""
    shape = Shape(rows, cols, None, None, leaper)
    if holes is not None and (mask := _read_holes(shape, holes)):
        shape = Shape(rows, cols, mask, None, leaper)
        if not shape.squares:
            raise InputError("every square of the board is a hole")
    if clues is None:
        return shape
    return Shape(rows, cols, shape.mask, _read_clues(shape, clues), leaper)


def _read_holes(whole: Shape, holes: Any) -> bytes | None:
    if _is_boolean_grid(holes):
        return _mask_of_grid(whole, holes)
    try:
        given = iter([holes] if isinstance(holes, str) else holes)
    except TypeError:
        raise InputError(f"holes must be a list of squares, not {shown(holes)}") from None
    try:
        squares = [whole.read(square, "the hole") for square in given]
    except InputError:
        if not _is_numeric_mask(whole, holes):
            raise
        raise InputError(
            "holes looks like a mask of numbers, but a mask must be boolean; "
            "if its nonzero entries are the holes, give numpy.asarray(holes) != 0"
        ) from None
    return whole.without([row * whole.cols + col for row, col in squares]).mask if squares else None


def _is_boolean_grid(holes: Any) -> bool:
    if hasattr(holes, "dtype"):
        return bool(holes.dtype == bool)
    first_row = holes[0] if isinstance(holes, (list, tuple)) and holes else None
    return isinstance(first_row, (list, tuple)) and {type(cell) for cell in first_row} == {bool}


def _is_numeric_mask(whole: Shape, holes: Any) -> bool:
    import numpy as np

    try:
        grid = np.asarray(holes)
    except ValueError:  # its rows differ in length
        return False
    return grid.shape == (whole.rows, whole.cols) and grid.dtype.kind in "iuf" and whole.cols != 2


def _mask_of_grid(whole: Shape, holes: Any) -> bytes | None:
    import numpy as np

    try:
        grid = np.asarray(holes, bool)
    except ValueError:
        raise InputError("the rows of the array of holes differ in length") from None
    if grid.shape != (whole.rows, whole.cols):
        raise InputError(
            f"the array of holes has the shape {grid.shape}, but the board is {whole.size}"
        )
    if not (count := np.count_nonzero(grid)):
        return None
    if whole.area <= SEARCH_SQUARES:
        return np.minimum(grid.view(np.uint8), 1).tobytes()
    _check_holes(whole, int(count))
    return SparseMask(np.flatnonzero(grid).astype(np.int64).tobytes())


def _check_holes(vast: Shape, count: int) -> None:
    if count > SPARSE_HOLES:
        raise InputError(
            f"{vast.words} is past the limit of {SEARCH_SQUARES:,} squares "
            f"for a board with over {SPARSE_HOLES:,} holes"
        )


def _read_clues(shape: Shape, clues: Any) -> dict[int, Square]:
    if not hasattr(clues, "items"):
        raise InputError(f"clues must map steps to squares, not {shown(clues)}")
    steps: dict[Square, int] = {}
    for key, square in clues.items():
        step = whole_number(key, "a clue's step", 1)
        if step > shape.squares:
            raise InputError(f"clue {shown(step)} is past the last step, {shape.squares}")
        place = shape.read_visited(square, f"clue {step} at")
        if steps.setdefault(place, step) != step:
            raise InputError(f"clues {steps[place]} and {step} are both on {shape.describe(place)}")
    return dict(sorted((step, place) for place, step in steps.items()))
