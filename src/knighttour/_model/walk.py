"""A tour as the package sees it. `Tour` is its public face."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._core.route import Route
    from .._errors import Stats
    from .notation import Square
    from .shape import Shape

BATCH = 4096  # squares
_REPEATS = 32  # lines: twice the longest period of a band


class Walk:
    """A route over a board, and what it took to find."""

    __slots__ = ("board", "cols", "route", "rows", "stats")

    def __init__(self, board: Shape, route: Route, stats: Stats) -> None:
        if nodes := route.listed_at:  # a batch shares its stats
            stats = stats._replace(nodes=nodes, backtracks=nodes - route.length)
        self.board, self.route, self.stats = board, route, stats
        self.rows, self.cols = board.rows, board.cols

    @property
    def start(self) -> Square:
        return self.route.square(0)

    @property
    def end(self) -> Square:
        return self.route.square(self.route.length - 1)

    @property
    def closed(self) -> bool:
        may_close = self.is_whole or (self.skips and len(self) > 2)
        return may_close and not self.route.stays_open and self.board.is_move(self.start, self.end)

    @property
    def is_whole(self) -> bool:
        return self.route.length == self.board.squares

    @property
    def skips(self) -> bool:
        """Whether it leaves squares out by design, unlike the path on which a search gave up."""
        return not (self.is_whole or self.route.is_stuck)

    def __len__(self) -> int:
        return self.route.length

    def __iter__(self) -> Iterator[Square]:
        for first in range(0, len(self), BATCH):
            numbers = iter(memoryview(self.batch(first)).cast("i"))
            yield from zip(numbers, numbers, strict=True)

    def batch(self, first: int) -> bytearray:
        """Some squares from this position on, as int32 pairs."""
        pairs = bytearray(8 * min(BATCH, len(self) - first))
        self.route.fill_squares(pairs, first)
        return pairs

    def visits_like(self, other: Walk) -> bool:
        if (self.board.sides, len(self)) != (other.board.sides, len(other)):
            return False
        ours, theirs = self.route, other.route
        if ours.derivation()[1] == theirs.derivation()[1]:
            ours, theirs = ours.derivation()[0], theirs.derivation()[0]
        if (ours.model() or ours) == (theirs.model() or theirs):
            return True
        if ours.stripes() and theirs.stripes():
            landmarks = {*ours.landmarks(), *theirs.landmarks(), len(self) - 1}
            return all(ours.square(place) == theirs.square(place) for place in landmarks)
        if (seams := ours.seams()) and (their_seams := theirs.seams()):
            # Between seams, each repeat adds the same to a step, so two repeats settle the rest.
            rows, cols = (
                sorted({n for seam in {*a, *b} for n in range(seam, min(seam + _REPEATS, side))})
                for a, b, side in zip(seams, their_seams, (ours.rows, ours.cols), strict=True)
            )
            return all(ours.step(r, c) == theirs.step(r, c) for r in rows for c in cols)
        return all(self.batch(first) == other.batch(first) for first in range(0, len(self), BATCH))
