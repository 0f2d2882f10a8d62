"""A rectangle, with holes and clues if it is a puzzle."""

from __future__ import annotations

from ._errors import InputError, shown
from ._limits import GRAPH_SQUARES, require_memory
from ._notation import KNIGHT_MOVES, Square, describe, read_size, read_square, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any, SupportsIndex, TypeAlias

    import numpy as np
    from numpy.typing import NDArray

    from ._notation import SquareLike

    SizeLike: TypeAlias = SupportsIndex | str | tuple[int, int]


class Board:
    """An immutable board of `rows` by `cols` squares.

    `holes` are squares that a tour leaves out, or a boolean array of the board's shape.
    `clues` maps steps, from 1, to the squares that must have them.
    """

    __slots__ = ("_clues", "_cols", "_mask", "_rows", "_squares")

    def __init__(
        self,
        rows: SizeLike,
        cols: SupportsIndex | None = None,
        *,
        holes: Iterable[SquareLike] | NDArray[Any] = (),
        clues: Mapping[int, SquareLike] | None = None,
    ) -> None:
        self._rows, self._cols = read_size(rows, cols)
        self._squares = self._rows * self._cols
        self._mask: bytes | None = None  # a byte a square, 1 on holes
        self._clues: dict[int, Square] = {}
        if type(holes) is not tuple or holes:
            self._set_holes(holes)
        if clues is not None:
            self._set_clues(clues)

    @classmethod
    def parse(cls, text: str, hole_mark: str | None = None) -> Board:
        """Read a drawn puzzle: `.` is a square, `#` a hole and a number a clue."""
        from ._parsing.puzzle import read_puzzle

        rows, cols, holes, clues = read_puzzle(text, hole_mark)
        return cls(rows, cols, holes=holes, clues=clues)

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def cols(self) -> int:
        return self._cols

    @property
    def holes(self) -> frozenset[Square]:
        return frozenset(self._each_hole())

    @property
    def clues(self) -> dict[int, Square]:
        return dict(self._clues)

    def moves(self, square: SquareLike) -> list[Square]:
        """The squares a knight's move away, in the order that `dfs` tries them."""
        row, col = self._read(square, "the square")
        targets = [(row + down, col + right) for down, right in KNIGHT_MOVES]
        return [target for target in targets if self._has(target) and self._has((row, col))]

    @property
    def accessibility(self) -> NDArray[np.int32]:
        """The number of moves from each square; 0 on holes."""
        import numpy as np

        rows, cols = self._rows, self._cols
        require_memory(6 * rows * cols, "the accessibility array", "use board.moves(square)")
        padded = np.zeros((rows + 4, cols + 4), bool)
        present = padded[2:-2, 2:-2]
        present[:] = True if self._mask is None else ~self._hole_array()
        counts = np.zeros((rows, cols), np.int32)
        for down, right in KNIGHT_MOVES:
            counts += padded[2 + down : 2 + down + rows, 2 + right : 2 + right + cols]
        counts *= present
        return counts

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._key()

    def __repr__(self) -> str:
        parts = [str(self._rows), str(self._cols)]
        if holes := self._rows * self._cols - self._squares:
            parts.append(f"holes={list(self._each_hole()) if holes <= 8 else f'<{holes}>'}")
        if clues := self._clues:
            parts.append(f"clues={clues if len(clues) <= 8 else f'<{len(clues)}>'}")
        return f"Board({', '.join(parts)})"

    def _key(self) -> tuple[int, int, bytes | None, tuple[tuple[int, Square], ...]]:
        return self._rows, self._cols, self._mask, tuple(self._clues.items())

    def _read(self, square: object, what: str) -> Square:
        return read_square(square, self._rows, self._cols, what)

    def _read_visited(self, square: object, what: str) -> Square:
        place = self._read(square, what)
        if not self._has(place):
            raise InputError(f"{what} {self._describe(place)} is a hole")
        return place

    def _describe(self, square: Square) -> str:
        return describe(square, self._rows)

    def _has(self, square: Square) -> bool:
        row, col = square
        if not (0 <= row < self._rows and 0 <= col < self._cols):
            return False
        return self._mask is None or not self._mask[row * self._cols + col]

    def _each_square(self) -> Iterator[Square]:
        every = ((row, col) for row in range(self._rows) for col in range(self._cols))
        return filter(self._has, every)

    def _each_hole(self) -> Iterator[Square]:
        place = -1
        while self._mask is not None and (place := self._mask.find(1, place + 1)) >= 0:
            yield divmod(place, self._cols)

    def _hole_array(self) -> NDArray[np.bool_]:
        import numpy as np

        mask = self._mask or bytes(self._rows * self._cols)
        return np.frombuffer(mask, bool).reshape(self._rows, self._cols)

    def _set_holes(self, holes: Any) -> None:
        if _is_boolean_grid(holes):
            mask = self._mask_of_grid(holes)
        else:
            try:
                given = iter([holes] if isinstance(holes, str) else () if holes is None else holes)
            except TypeError:
                raise InputError(f"holes must be a list of squares, not {shown(holes)}") from None
            squares = [self._read(square, "the hole") for square in given]
            if not squares:
                return
            self._check_size_for_holes()
            marks = bytearray(self._squares)
            for row, col in squares:
                marks[row * self._cols + col] = 1
            mask = bytes(marks)
        if count := mask.count(1):
            self._check_size_for_holes()
            self._mask = mask
            self._squares -= count
        if not self._squares:
            raise InputError("every square of the board is a hole")

    def _mask_of_grid(self, holes: Any) -> bytes:
        import numpy as np

        try:
            grid = np.asarray(holes, bool)
        except ValueError:
            raise InputError("the rows of the array of holes differ in length") from None
        if grid.shape != (self._rows, self._cols):
            raise InputError(
                f"the array of holes has the shape {grid.shape}, "
                f"but the board is {self._rows}x{self._cols}"
            )
        return np.minimum(grid.view(np.uint8), 1).tobytes()

    def _check_size_for_holes(self) -> None:
        if self._rows * self._cols > GRAPH_SQUARES:
            raise InputError(
                f"a {self._rows}x{self._cols} board is past the limit of "
                f"{GRAPH_SQUARES:,} squares for a board with holes"
            )

    def _set_clues(self, clues: Any) -> None:
        if not hasattr(clues, "items"):
            raise InputError(f"clues must map steps to squares, not {shown(clues)}")
        steps: dict[Square, int] = {}
        for key, square in clues.items():
            step = whole_number(key, "a clue's step", 1)
            if step > self._squares:
                raise InputError(f"clue {shown(step)} is past the last step, {self._squares}")
            place = self._read_visited(square, f"clue {step} at")
            if steps.setdefault(place, step) != step:
                raise InputError(
                    f"clues {steps[place]} and {step} are both on {self._describe(place)}"
                )
        self._clues = dict(sorted((step, place) for place, step in steps.items()))


def _is_boolean_grid(holes: Any) -> bool:
    if hasattr(holes, "dtype"):
        return bool(holes.dtype == bool)
    first_row = holes[0] if isinstance(holes, (list, tuple)) and holes else None
    return isinstance(first_row, (list, tuple)) and {type(cell) for cell in first_row} == {bool}


def _restore(
    rows: int, cols: int, mask: bytes | None, clues: tuple[tuple[int, Square], ...]
) -> Board:
    board = Board(rows, cols)
    board._mask, board._clues = mask, dict(clues)
    board._squares -= mask.count(1) if mask else 0
    return board


def as_board(size_or_board: SizeLike | Board, cols: SupportsIndex | None = None) -> Board:
    if not isinstance(size_or_board, Board):
        return Board(size_or_board, cols)
    if cols is not None:
        raise InputError("a Board has its own size, so cols cannot be given with it")
    return size_or_board
