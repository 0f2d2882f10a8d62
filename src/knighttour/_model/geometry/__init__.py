"""How a board's squares are joined: the leaps of its piece, its seams and its layers."""

from __future__ import annotations

from .piece import KNIGHT, WAZIR, Leaper, Piece, numbered_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    Given: TypeAlias = dict[str, Any]  # what a user or a file says of a geometry, by its arguments

Offset = tuple[int, int, int]  # the layers, rows and columns that a move goes
Order = bytes | tuple[Offset, ...]  # a grid's moves by their numbers; or any board's

# Each with its noun.
WRAPS = {
    "cylinder": "cylinder",
    "mobius": "Mobius strip",
    "torus": "torus",
    "klein": "Klein bottle",
}


class Geometry:
    """That of a *grid* is one leap on a flat board. It trusts its arguments."""

    __slots__ = ("_offsets", "is_grid", "layers", "leaper", "leaps", "wrap")

    def __init__(
        self,
        leaps: tuple[Leaper, ...] = (KNIGHT,),
        wrap: str | None = None,
        layers: int | None = None,
    ) -> None:
        self.leaps, self.wrap, self.layers = leaps, wrap, layers
        self.leaper: Piece = leaps if leaps[1:] else leaps[0]
        self.is_grid = not (leaps[1:] or wrap or layers)
        self._offsets: dict[object, tuple[Offset, ...]] = {}  # by order

    @property
    def joins_cols(self) -> bool:
        return self.wrap is not None

    @property
    def joins_rows(self) -> bool:
        return self.wrap in ("torus", "klein")

    @property
    def twists(self) -> bool:
        """Whether the rows are upside down beyond the left and the right edge."""
        return self.wrap in ("mobius", "klein")

    @property
    def reach(self) -> int:
        return max(long for _, long in self.leaps)

    @property
    def noun(self) -> str:
        return "box" if self.layers else WRAPS[self.wrap] if self.wrap else "board"

    @property
    def features(self) -> str:
        """What makes it no grid, to follow "is not for"."""
        if self.layers or (self.wrap and not self.leaps[1:]):
            return f"a {self.noun}"
        return "a piece with several leaps"

    @property
    def may_count_on(self) -> bool:
        """Whether steps may follow each other along a row or a column, as labels do."""
        return self.leaper == WAZIR or not self.is_grid

    def offsets(self, order: Order | range | None = None) -> tuple[Offset, ...]:
        """In ascending order, unless a single leap's moves have numbers to go by."""
        if isinstance(order, tuple):
            return order
        if order not in self._offsets:
            self._offsets[order] = self._listed(order)
        return self._offsets[order]

    def _listed(self, order: bytes | range | None) -> tuple[Offset, ...]:
        flat = [numbered_moves(leap) for leap in self.leaps]
        if order is not None and not (self.layers or flat[1:]):
            return tuple((0, *flat[0][number]) for number in order if number in flat[0])
        pairs = [move for moves in flat for move in moves.values()]
        offsets = {(0, one, other) for one, other in pairs}
        if self.layers:
            offsets.update(*(((one, 0, other), (one, other, 0)) for one, other in pairs))
        return tuple(sorted(offsets))

    def alternates(self, rows: int, cols: int) -> bool:
        """Whether each move changes the colour, on layers of this size that are chequered."""
        laps = [rows * self.joins_rows, (cols + (rows - 1) * self.twists) * self.joins_cols]
        return all(sum(leap) % 2 for leap in self.leaps) and not any(lap % 2 for lap in laps)

    def given(self) -> Given:
        return {"leaps": self.leaps, "wrap": self.wrap, "layers": self.layers}

    def unusual(self) -> Given:
        """Only what differs from chess."""
        return dict(self.given().items() - CHESS.given().items())

    def arguments(self) -> dict[str, Any]:
        """Those of `Board` that differ from chess. Files have them under the same names."""
        leaper = None if self.leaper == KNIGHT else self.leaper
        every = {"leaper": leaper, "wrap": self.wrap, "layers": self.layers}
        return {name: value for name, value in every.items() if value}

    def key(self) -> tuple[object, ...]:
        return self.leaps, self.wrap, self.layers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Geometry) and self.key() == other.key()

    def __hash__(self) -> int:
        return hash(self.key())


CHESS = Geometry()
