"""A rectangle, with holes and clues if it is a puzzle."""

from __future__ import annotations

from ._errors import InputError
from ._model.geometry import Geometry
from ._model.geometry.piece import KNIGHT, Leaper, Piece, leaps_of
from ._model.notation import Square, read_geometry, read_size
from ._model.shape import Shape, read_shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from os import PathLike
    from typing import Any, Literal, SupportsIndex, TypeAlias, overload

    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from PIL.Image import Image

    from ._model.notation import LeaperLike, SquareLike

    SizeLike: TypeAlias = SupportsIndex | str | tuple[int, int]


class Board:
    """An immutable board of `rows` by `cols` squares.

    `holes` are squares that a tour leaves out, or a boolean array of the board's shape.
    `clues` maps steps, from 1, to the squares that must have them. `leaper` is the piece: how
    far it goes one way and the other, or "knight", "camel", "giraffe", "zebra" or "antelope";
    or a list of such leaps, or "king", "gnu" or "fiveleaper". `wrap` joins its edges to a
    "cylinder", "mobius", "torus" or "klein". With `layers` it is a box, whose squares are
    (layer, row, col).
    """

    __slots__ = ("_shape",)

    def __init__(
        self,
        rows: SizeLike,
        cols: SupportsIndex | None = None,
        *,
        holes: Iterable[SquareLike] | NDArray[Any] = (),
        clues: Mapping[int, SquareLike] | None = None,
        leaper: LeaperLike | None = KNIGHT,
        wrap: str | None = None,
        layers: SupportsIndex | None = None,
    ) -> None:
        geometry = read_geometry(leaper, wrap, layers)
        self._shape = read_shape(*read_size(rows, cols), holes, clues, geometry)

    @classmethod
    def parse(cls, text: str, hole_mark: str | None = None) -> Board:
        """Read a drawn puzzle: `.` is a square, `#` a hole and a number a clue."""
        from ._io.read.board.puzzle import read_puzzle

        board = board_of(read_puzzle(text, hole_mark, {}))
        # A subclass from before there were other geometries takes no such arguments.
        others = board._shape.geometry.arguments()
        return cls(board.rows, board.cols, holes=board.holes, clues=board.clues, **others)

    @classmethod
    def from_mask(
        cls,
        source: str | PathLike[str] | Image | ArrayLike,
        *,
        size: SizeLike | None = None,
        invert: bool = False,
        holes: Iterable[SquareLike] | NDArray[Any] = (),
        **options: Any,
    ) -> Board:
        """The shape in a picture, an npy file or an array, scaled to `size` if that is given.

        Light pixels and nonzero entries are squares; with `invert`, dark and zero ones.
        The other arguments are those of `Board`.
        """
        from ._io.read.board.mask import holes_beside, read_floor
        from ._model.task import read_flag

        floor = read_floor(source, size, read_flag(invert, "invert"))
        geometry = read_geometry(None, None, options.get("layers"))
        return cls(*floor.shape, holes=holes_beside(floor, holes, geometry), **options)

    @property
    def rows(self) -> int:
        return self._shape.height

    @property
    def cols(self) -> int:
        return self._shape.cols

    @property
    def holes(self) -> frozenset[Square]:
        return frozenset(map(self._shape.public, self._shape.each_hole()))

    @property
    def clues(self) -> dict[int, Square]:
        return {step: self._shape.public(square) for step, square in self._shape.clues.items()}

    @property
    def leaper(self) -> Any:
        """Its move's lengths, the shorter first: (1, 2) for the knight. Of several, `leaps`."""
        return self._shape.leaper

    @property
    def leaps(self) -> tuple[Leaper, ...]:
        """Each of the piece's leaps, in order."""
        return self._shape.geometry.leaps

    @property
    def wrap(self) -> str | None:
        return self._shape.geometry.wrap

    @property
    def layers(self) -> int | None:
        """None unless it is a box."""
        return self._shape.geometry.layers

    def moves(self, square: SquareLike) -> list[Square]:
        """The squares a move away, in the order that `dfs` tries them."""
        shape = self._shape
        return list(map(shape.public, shape.moves(shape.read(square, "the square"))))

    @property
    def accessibility(self) -> NDArray[np.int32]:
        """The number of moves from each square; 0 on holes."""
        from ._model.arrays import accessibility

        return accessibility(self._shape)

    if TYPE_CHECKING:

        @overload
        def render(self, format: Literal["grid", "svg", "tikz"] = "grid", **look: Any) -> str: ...
        @overload
        def render(self, format: Literal["png", "pdf"], **look: Any) -> bytes: ...
        @overload
        def render(self, format: str, **look: Any) -> str | bytes: ...
        def render(self, format: str = "grid", **look: Any) -> str | bytes: ...

    else:

        def render(self, format: str = "grid", **look: Any) -> str | bytes:
            """What `save` would write: the drawn board, or a picture as svg, png, pdf or tikz."""
            from ._io.write import BINARY

            data = self._written(format, look)
            return data if format in BINARY else data.decode()

    def save(self, path: str | PathLike[str], format: str | None = None, **look: Any) -> None:
        """Write a file, in the format of its suffix. An old file stays until the new is whole.

        Pictures take the options of `Tour.save`, but for `line_only`.
        """
        from ._io.write import format_of
        from ._system.files import file_name, write_whole

        name = file_name(path)
        write_whole(name, [self._written(format or format_of(name), look)])

    def _written(self, format: str, look: dict[str, Any]) -> bytes:
        from ._io.write import named
        from ._io.write.boards import write_board
        from ._io.write.look import read_look

        return write_board(self._shape, named(format), read_look(self._shape, look))

    def __str__(self) -> str:
        from ._io.write.boards import TEXT_SQUARES, board_text

        return board_text(self._shape) if self._shape.area <= TEXT_SQUARES else repr(self)

    def _repr_svg_(self) -> str | None:
        from ._io.write.boards import fits_a_picture

        return self.render("svg") if fits_a_picture(self._shape) else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._shape.key() == other._shape.key()

    def __hash__(self) -> int:
        return hash(self._shape.key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._shape.key()

    def __repr__(self) -> str:
        shape = self._shape
        parts = [str(shape.height), str(shape.cols)]
        if holes := shape.area - shape.squares:
            parts.append(f"holes={sorted(self.holes) if holes <= 8 else f'<{holes}>'}")
        if clues := self.clues:
            parts.append(f"clues={clues if len(clues) <= 8 else f'<{len(clues)}>'}")
        parts += [f"{name}={value!r}" for name, value in shape.geometry.arguments().items()]
        return f"Board({', '.join(parts)})"


def shape_of(size_or_board: SizeLike | Board, cols: SupportsIndex | None = None) -> Shape:
    if not isinstance(size_or_board, Board):
        return Shape(*read_size(size_or_board, cols))
    if cols is not None:
        raise InputError("a Board has its own size, so cols cannot be given with it")
    return size_or_board._shape


def board_of(shape: Shape) -> Board:
    board = object.__new__(Board)
    board._shape = shape
    return board


def _restore(
    rows: int,
    cols: int,
    mask: bytes | None,
    clues: tuple[tuple[int, Square], ...],
    leaper: Piece = KNIGHT,
    wrap: str | None = None,
    layers: int | None = None,
) -> Board:
    """Pickles name this."""
    return board_of(Shape(rows, cols, mask, dict(clues), Geometry(leaps_of(leaper), wrap, layers)))
