"""A board as the package sees it. `Board` is its public face."""

from __future__ import annotations

from itertools import repeat

from .._core.graph import Graph, count_holes, grid, new_mask
from .._errors import InputError, shown
from .geometry import CHESS, Geometry, Order
from .geometry.piece import is_move
from .limits import SEARCH_SQUARES, SPARSE_HOLES
from .notation import (
    Square,
    box_coordinates,
    chess_name,
    coordinates,
    describe,
    read_square,
    whole_number,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, TypeVar

    import numpy as np
    from numpy.typing import NDArray

    from .._core.measure.surface import Surface
    from .geometry.symmetry import Isometry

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
    """A rectangle with its holes, its clues and its geometry. It trusts its arguments.

    A box's layers lie one below another, so a square is always a (row, col) here, and `rows`
    counts those of all layers. `read` and `public` translate.
    """

    __slots__ = (
        *("_surface", "area", "clues", "cols", "geometry", "height", "is_knights", "is_wide"),
        *("leaper", "mask", "rows", "squares", "survey"),
    )

    def __init__(
        self,
        rows: int,
        cols: int,
        mask: bytes | None = None,
        clues: dict[int, Square] | None = None,
        geometry: Geometry = CHESS,
    ) -> None:
        self.geometry, self.leaper = geometry, geometry.leaper
        self.is_knights = geometry is CHESS or geometry == CHESS  # which is flat, too
        self.is_wide = not geometry.is_grid and len(geometry.offsets()) > 8
        self.rows, self.cols, self.area = rows, cols, rows * cols
        self.height = rows // (geometry.layers or 1)
        self.mask = mask  # a byte a square, 1 on holes; None if there is no hole
        self.squares = self.area
        if mask:
            self.squares -= len(mask.places) if isinstance(mask, SparseMask) else count_holes(mask)
        self.clues = clues or {}  # by step, in order
        self.survey: Any = None  # kept for the rules: its colours, parts and dead ends
        self._surface: Surface | None = None

    @property
    def sides(self) -> tuple[int, ...]:
        layers = self.geometry.layers
        return (layers, self.height, self.cols) if layers else (self.rows, self.cols)

    @property
    def size(self) -> str:
        return "x".join(map(str, self.sides))

    @property
    def words(self) -> str:
        """As in "an 8x8 board"; 11,000 is said with a vowel first too, but 1,100 is not."""
        spoken = f"{self.sides[0]:,}".partition(",")[0]
        article = "an" if spoken[0] == "8" or spoken in ("11", "18") else "a"
        return f"{article} {self.size} {self.geometry.noun}"

    def key(self) -> tuple[object, ...]:
        key, geometry = (self.rows, self.cols, self.mask, tuple(self.clues.items())), self.geometry
        if geometry.is_grid:
            return key if self.is_knights else (*key, self.leaper)
        return *key, self.leaper, geometry.wrap, geometry.layers

    def with_clues(self, clues: dict[int, Square] | None) -> Shape:
        return Shape(self.rows, self.cols, self.mask, clues, self.geometry)

    def on(self, geometry: Geometry) -> Shape:
        """It must have those layers already, or else becomes each of them."""
        if geometry == self.geometry:
            return self
        if geometry.layers != self.geometry.layers:
            return read_shape(self.rows, self.cols, self.hole_array(), None, geometry)
        shape = Shape(self.rows, self.cols, self.mask, self.clues, geometry)
        _check_area(shape)
        return shape

    def core(self, item: _Item) -> _Item:
        """A class or a function of the core, in the build that takes this board's graph."""
        if not self.is_wide:
            return item
        module, name = item.__module__.replace("._core.", "._wide."), item.__name__  # type: ignore[attr-defined]
        return getattr(__import__(module, fromlist=[name]), name)  # type: ignore[no-any-return]

    def graph(self, order: Order | None = None) -> Graph:
        """A search that tries the moves in some order must give it."""
        geometry = self.geometry
        if geometry.is_grid:
            return grid(self.rows, self.cols, self.dense_mask(), geometry.leaps[0])
        from .._core.table import table

        return self.core(table)(self.rows, self.cols, self.mask, geometry, geometry.offsets(order))

    def surface(self) -> Surface:
        if self._surface is None:
            from .._core.measure.surface import Surface

            self._surface = Surface(self.rows, self.cols, self.geometry)
        return self._surface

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
        return Shape(self.rows, self.cols, mask, None, self.geometry)

    def is_move(self, source: Square, target: Square) -> bool:
        if self.geometry.is_grid:
            return is_move(source, target, self.geometry.leaps[0])
        is_within = all(0 <= r < self.rows and 0 <= c < self.cols for r, c in (source, target))
        return is_within and self.surface().number(source, target) >= 0

    def colour(self, square: Square) -> int:
        return (sum(divmod(square[0], self.height)) + square[1]) % 2

    def has(self, square: Square) -> bool:
        row, col = square
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            return False
        return self.mask is None or not self.mask[row * self.cols + col]

    def moves(self, square: Square, order: Order | range = range(8)) -> list[Square]:
        if not self.has(square):
            return []
        offsets = self.geometry.offsets(order)
        if self.geometry.is_grid:
            targets = [(square[0] + down, square[1] + right) for _, down, right in offsets]
        else:
            landings = filter(None, (self.surface().target(square, offset) for offset in offsets))
            targets = list(dict.fromkeys(target for target, _ in landings if target != square))
        return list(filter(self.has, targets))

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
        if not self.geometry.layers:
            return read_square(square, self.rows, self.cols, what)
        if (place := self.coordinates(square, what))[0] < 0:
            given = shown(square if isinstance(square, str) else box_coordinates(square, what))
            last = ",".join(str(side - 1) for side in self.sides)
            raise InputError(
                f"{what} {given} is outside the {self.size} box, which runs from 0,0,0 to {last}"
            )
        return place

    def coordinates(self, square: object, what: str) -> Square:
        """Of a square that may be off the board. Outside a box they are (-1, -1)."""
        if not self.geometry.layers:
            return coordinates(square, self.rows, what)
        layer, row, col = place = box_coordinates(square, what)
        is_inside = all(0 <= line < side for line, side in zip(place, self.sides, strict=True))
        return (layer * self.height + row, col) if is_inside else (-1, -1)

    def public(self, square: Square) -> Any:
        return (*divmod(square[0], self.height), square[1]) if self.geometry.layers else square

    def read_visited(self, square: object, what: str) -> Square:
        place = self.read(square, what)
        if not self.has(place):
            raise InputError(f"{what} {self.describe(place)} is a hole")
        return place

    def name(self, public: Any) -> str:
        """One word for a square as its user knows it."""
        return ",".join(map(str, public)) if self.geometry.layers else chess_name(public, self.rows)

    def describe(self, square: Square) -> str:
        return describe(self.public(square), self.rows)


def read_shape(
    rows: int, cols: int, holes: object = None, clues: object = None, geometry: Geometry = CHESS
) -> Shape:
    """Check a user's holes and clues, for a size that is checked already: that of one layer."""
    shape = Shape(rows * (geometry.layers or 1), cols, None, None, geometry)
    _check_area(shape)
    if holes is not None and (mask := _read_holes(shape, holes)):
        shape = Shape(shape.rows, cols, mask, None, geometry)
        if not shape.squares:
            raise InputError("every square of the board is a hole")
    return shape if clues is None else shape.with_clues(_read_clues(shape, clues))


def _check_area(shape: Shape) -> None:
    if shape.area > SEARCH_SQUARES and not shape.geometry.is_grid:
        raise InputError(
            f"{shape.words} is past the limit of {SEARCH_SQUARES:,} squares "
            f"for {shape.geometry.features}"
        )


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
    if not isinstance(first_row, (list, tuple)):
        return False
    return {type(cell) for cell in first_row} == {bool} or _is_boolean_grid(first_row)


def _is_numeric_mask(whole: Shape, holes: Any) -> bool:
    import numpy as np

    try:
        grid = np.asarray(holes)
    except ValueError:  # its rows differ in length
        return False
    return grid.shape == whole.sides and grid.dtype.kind in "iuf" and whole.sides[1:] != (2,)


def _mask_of_grid(whole: Shape, holes: Any) -> bytes | None:
    import numpy as np

    try:
        grid = np.asarray(holes, bool)
    except ValueError:
        raise InputError("the rows of the array of holes differ in length") from None
    if grid.shape == whole.sides[1:] and grid.ndim == 2:  # the same in each layer
        grid = np.broadcast_to(grid, whole.sides)
    if grid.shape != whole.sides:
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
