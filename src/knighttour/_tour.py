"""A finished tour."""

from __future__ import annotations

from collections.abc import Sequence
from operator import index as as_index

from ._board import Board, board_of, shape_of
from ._errors import InputError, Stats
from ._model.geometry.piece import KNIGHT, name_of
from ._model.notation import Square, read_window
from ._model.walk import Walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from os import PathLike
    from typing import Any, SupportsIndex, overload

    import numpy as np
    from numpy.typing import NDArray

    from ._core.route import Route
    from ._io.write import BinaryFormat, TextFormat
    from ._model.arrays import Steps
    from ._model.notation import SquareLike
    from ._model.shape import Shape


class Tour(Sequence[Square]):
    """An immutable sequence of (row, col) squares, from `solve`, `tours`, `verify` or `load`.

    In a box they are (layer, row, col), and each array has that axis too.

    Nothing is built until it is asked for, so a tour may be far larger than memory.
    """

    __slots__ = ("_grid", "_path", "_route", "_shape", "_stats")

    _shape: Shape
    _route: Route
    _stats: Stats
    _grid: Steps
    _path: NDArray[np.int32]

    def __init__(self, *arguments: object) -> None:
        raise TypeError("a Tour comes from solve, tours, verify or load")

    @property
    def board(self) -> Board:
        return board_of(self._shape)

    @property
    def rows(self) -> int:
        return self._shape.height

    @property
    def cols(self) -> int:
        return self._route.cols

    @property
    def start(self) -> Square:
        return self[0]

    @property
    def end(self) -> Square:
        return self[-1]

    @property
    def closed(self) -> bool:
        """Whether the last square is a move from the first."""
        return walk_of(self).closed

    @property
    def stats(self) -> Stats:
        return walk_of(self).stats

    @property
    def skipped(self) -> NDArray[np.int32]:
        """The board's squares that it does not visit, row by row, as a (k, 2) array."""
        from ._model.arrays import skipped

        return skipped(self._route, self._shape)

    @property
    def bound(self) -> int | None:
        """From `longest` or `uncrossed`: no path that fits the request has more squares.

        From `fewest`: no such tour has fewer crossings, or turns. That is proved.
        """
        return self._route.bound if self._route.bound or self._route.fewest else None

    @property
    def optimal(self) -> bool | None:
        """Whether it reaches `bound`, if it has one."""
        from ._model.measures import reached

        return None if self.bound is None else reached(walk_of(self)) == self.bound

    @property
    def crossings(self) -> int:
        """How many pairs of moves cross. Here and below, a closed tour's closing move counts."""
        from ._model.measures import crossings

        return crossings(walk_of(self))

    @property
    def turns(self) -> int:
        """On how many squares the direction changes."""
        from ._model.measures import turns

        return turns(walk_of(self))

    @property
    def symmetries(self) -> frozenset[str]:
        """Those of "half-turn", "quarter-turn" and "mirror" that leave its moves as they are."""
        from ._model.measures import symmetries

        return symmetries(walk_of(self))

    @property
    def magic(self) -> bool:
        """Whether the steps of all rows have one sum, and those of all columns too."""
        from ._model.measures import magic

        return magic(walk_of(self))

    @property
    def grid(self) -> Steps:
        """Each square's step, from 1, and 0 on holes and skipped squares. Read-only."""
        if not hasattr(self, "_grid"):
            self._grid = self.window(slice(None), slice(None))
        return self._grid

    @property
    def path(self) -> NDArray[np.int32]:
        """The squares in order, as an (N, 2) array. Read-only."""
        if not hasattr(self, "_path"):
            path = self[:]
            path.flags.writeable = False
            self._path = path
        return self._path

    def window(self, rows: slice, cols: slice) -> Steps:
        """`grid[..., rows, cols]`, without building the rest."""
        from ._model.arrays import steps

        shape, lines = self._shape, read_window((rows, cols), self.rows, self.cols)
        if shape.geometry.layers:  # which is never lazy
            whole = steps(self._route, range(shape.rows), range(shape.cols))
            part = whole.reshape(shape.sides)[:, rows, cols]
        else:
            part = steps(self._route, *lines)
        part.flags.writeable = False
        return part

    def reversed(self) -> Tour:
        """From its end to its start. Here and below, the board's holes and clues follow it."""
        from ._model.transforms import backwards

        return tour_of(backwards(walk_of(self)))

    def starting_at(self, square: SquareLike) -> Tour:
        """The same loop in the same direction, numbered from that square."""
        from ._model.transforms import starting_at

        return tour_of(starting_at(walk_of(self), self.index(square)))

    def transformed(self, name: str) -> Tour:
        """By "quarter-turn" (clockwise), "half-turn", "flip-rows", "flip-cols" or "transpose"."""
        from ._model.transforms import transformed

        return tour_of(transformed(walk_of(self), name))

    def canonical(self) -> Tour:
        """One and the same tour for all its turns, mirrors and directions, and a loop's starts."""
        from ._model.transforms import canonical

        return tour_of(canonical(walk_of(self)))

    def to_dask(self, chunks: Any = "auto", window: tuple[slice, slice] | None = None) -> Any:
        """`grid`, or a window of it, as a Dask array. Each chunk is computed on its own."""
        from ._model.arrays import as_dask

        part = read_window((slice(None),) * 2 if window is None else window, self.rows, self.cols)
        if self._shape.geometry.layers:
            raise InputError("to_dask is for a single layer; use dask.array.from_array(tour.grid)")
        return as_dask(self._route, *part, chunks)

    if TYPE_CHECKING:

        @overload
        def render(self, format: TextFormat = "grid", **look: Any) -> str: ...
        @overload
        def render(self, format: BinaryFormat, **look: Any) -> bytes: ...
        @overload
        def render(self, format: str, **look: Any) -> str | bytes: ...
        def render(self, format: str = "grid", **look: Any) -> str | bytes: ...

    else:

        def render(self, format: str = "grid", **look: Any) -> str | bytes:
            """What `save` would write: bytes for npy, png, gif and pdf, and otherwise text."""
            from ._io.write import render
            from ._io.write.look import read_look

            return render(walk_of(self), format, read_look(self._shape, look))

    def save(self, path: str | PathLike[str], format: str | None = None, **look: Any) -> None:
        """Write a file, in the format of its suffix. An old file stays until the new is whole.

        Pictures take `window=(rows, cols)` as slices, `pixels`, `black_and_white`, `color` (a CSS
        colour, or several for a gradient), `background`, `numbers`, `line`, `line_only`, and
        `labels` (one a step), perhaps in a `font` file.
        """
        from ._io.write import save
        from ._io.write.look import read_look

        save(walk_of(self), path, format, read_look(self._shape, look))

    def plot(self, ax: Any = None, **look: Any) -> Any:
        """Draw on a matplotlib Axes, by default the current one, and return it.

        It takes the options of `save`, and those of a matplotlib line, such as `linewidth`.
        """
        try:
            from ._io.write.pictures.axes import plot
        except ImportError:
            raise InputError("plot needs matplotlib: pip install 'knighttour[plot]'") from None
        return plot(walk_of(self), look, ax)

    def index(self, square: SquareLike, start: int = 0, stop: int | None = None) -> int:
        """The square's position from 0, which is its step less one."""
        place = self._shape.read_visited(square, "the square")
        if (position := self._route.step(*place) - 1) < 0:
            raise InputError(f"the path skips {self._shape.describe(place)}")
        if (start or stop is not None) and position not in range(len(self))[start:stop]:
            raise InputError(f"{self._shape.describe(place)} is not in that part of the tour")
        return position

    def count(self, square: object) -> int:
        return int(square in self)

    def __contains__(self, square: object) -> bool:
        try:
            place = self._shape.coordinates(square, "the square")
        except InputError:
            return False
        is_whole = len(self) == self._shape.squares
        return self._shape.has(place) and (is_whole or self._route.step(*place) > 0)

    def __len__(self) -> int:
        return self._route.length

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: SupportsIndex) -> Square: ...
        @overload
        def __getitem__(self, key: slice) -> NDArray[np.int32]: ...
        def __getitem__(self, key: SupportsIndex | slice) -> Any: ...

    else:

        def __getitem__(self, key: SupportsIndex | slice) -> Any:
            length = self._route.length
            if isinstance(key, slice):
                from ._model.arrays import public, squares

                return public(squares(self._route, range(length)[key]), self._shape)
            position = as_index(key)
            if not -length <= position < length:
                raise IndexError("tour index out of range")
            square = self._route.square(position % length)
            return self._shape.public(square) if self._shape.geometry.layers else square

    def __iter__(self) -> Iterator[Square]:
        squares = iter(walk_of(self))
        return map(self._shape.public, squares) if self._shape.geometry.layers else squares

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        array = self.path.astype(dtype or self.path.dtype, copy=bool(copy))
        if copy is False and array is not self.path:
            raise ValueError(f"a tour's squares are int32, so {array.dtype} needs a copy")
        return array

    def __eq__(self, other: object) -> bool:
        """Tours are equal if they visit the same squares in the same order."""
        if not isinstance(other, Tour):
            return NotImplemented
        return walk_of(self).visits_like(walk_of(other))

    def __hash__(self) -> int:
        return hash(bytes(walk_of(self).batch(0)))

    def __reduce__(self) -> tuple[Any, ...]:
        return make_tour, (self.board, self._route, self.stats)

    def __repr__(self) -> str:
        kind = "closed" if self.closed else "open"
        if skipped := self._shape.squares - len(self):
            kind += f", {skipped:,} skipped"
        if self._shape.geometry.wrap:
            kind = f"{self._shape.geometry.wrap}, {kind}"
        if self._shape.leaper != KNIGHT:
            kind = f"{name_of(self._shape.leaper)}, {kind}"
        return f"<Tour {self._shape.size}, {kind}, from {self.start} to {self.end}>"

    def __str__(self) -> str:
        from ._io.write.text import preview

        return preview(walk_of(self))

    def _repr_svg_(self) -> str | None:
        from ._io.write.pictures import notebook_svg

        return notebook_svg(walk_of(self))


def tour_of(walk: Walk) -> Tour:
    tour = object.__new__(Tour)
    tour._shape, tour._route, tour._stats = walk.board, walk.route, walk.stats
    return tour


def walk_of(tour: Tour) -> Walk:
    return Walk(tour._shape, tour._route, tour._stats)


def make_tour(board: Board, route: Route, stats: Stats) -> Tour:
    """Pickles name this."""
    return tour_of(Walk(shape_of(board), route, stats))
