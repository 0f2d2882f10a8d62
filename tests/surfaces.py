"""Checks and brute force for any geometry, in plain Python. Nothing here comes from the package."""

import functools
import itertools

import numpy as np
from oracle import leaps as knights_order

WRAPS = [None, "cylinder", "mobius", "torus", "klein"]


class Surface:
    """It takes the arguments of `Board`, with `leaper` as a list of pairs."""

    def __init__(self, rows, cols, leaper=((1, 2),), wrap=None, layers=None, holes=()):
        self.arguments = {"rows": rows, "cols": cols, "leaper": leaper, "wrap": wrap}
        self.arguments |= {"layers": layers, "holes": holes}
        self.sides, self.wrap = ((layers,) if layers else ()) + (rows, cols), wrap
        self.holes = set(holes)
        if layers or len(leaper) > 1:
            spans = {o for leap in leaper for o in itertools.permutations([*leap, 0])}
            signs = itertools.product((-1, 1), repeat=3)
            found = {tuple(np.multiply(sign, o).tolist()) for sign in signs for o in spans}
            self.offsets = sorted(o if layers else o[1:] for o in found if layers or not o[0])
        else:
            self.offsets = knights_order(leaper[0])

    def __repr__(self):
        return f"Surface(**{self.arguments})"

    def land(self, square, offset):
        """A seam at a time."""
        *layer, row, col = (line + length for line, length in zip(square, offset, strict=True))
        rows, cols = self.sides[-2:]
        while self.wrap and not 0 <= col < cols:
            col += cols if col < 0 else -cols
            row = rows - 1 - row if self.wrap in ("mobius", "klein") else row
        return (*layer, row % rows if self.wrap in ("torus", "klein") else row, col)

    @functools.cached_property
    def squares(self):
        return [at for at in itertools.product(*map(range, self.sides)) if at not in self.holes]

    def near(self, offsets=None):
        present = set(self.squares)
        targets = ([self.land(at, o) for o in offsets or self.offsets] for at in self.squares)
        return {
            at: [other for other in dict.fromkeys(its) if other in present and other != at]
            for at, its in zip(self.squares, targets, strict=True)
        }

    def check(self, tour, start=None, end=None, closed=False, clues=None, may_skip=False):
        """Assert that the tour is what was asked for, and return it."""
        path = np.array(tour.path, np.int64)
        places = np.ravel_multi_index(path.T, self.sides)
        visits = np.bincount(places, minlength=np.prod(self.sides)).reshape(self.sides)
        skipped = map(tuple, tour.skipped.tolist()) if may_skip else ()
        for square in [*self.holes, *skipped]:
            assert visits[square] == 0
            visits[square] = 1
        assert (visits == 1).all()
        ring = np.concatenate([path, path[:1]]) if closed else path
        gaps = np.diff(ring, axis=0)
        is_direct = functools.reduce(np.logical_or, ((gaps == o).all(axis=1) for o in self.offsets))
        for step in np.flatnonzero(~is_direct):
            source, target = map(tuple, ring[step : step + 2].tolist())
            assert source != target and any(self.land(source, o) == target for o in self.offsets)
        for step, square in [*(clues or {}).items(), (1, start), (len(path), end)]:
            assert square is None or tuple(path[step - 1]) == square
        return tour

    def paths(self, starts=None, offsets=None):
        """Each, however short, in the order in which plain DFS meets them."""
        near = self.near(offsets)
        stack = [(start,) for start in reversed(starts or self.squares)]
        while stack:
            yield (path := stack.pop())
            stack += [(*path, other) for other in reversed(near[path[-1]]) if other not in path]


def any_surface(chance, most_squares):
    """With holes enough to leave no more than so many squares."""
    leaps = [(1, 2)] * 4 + [(0, 1), (1, 1), (0, 2), (1, 3), (2, 2), (0, 3), (2, 3), (3, 7)]
    while True:
        leaper = sorted(set(chance.sample(leaps, chance.choice([1, 1, 2, 2, 3, 5]))))
        wrap, layers = chance.choice(WRAPS), chance.choice([None, None, None, 1, 2, 3])
        if wrap or layers or leaper[1:]:
            break
    whole = Surface(chance.randint(1, 5), chance.randint(1, 6), leaper, wrap, layers)
    near, kept = whole.near(), [chance.choice(whole.squares)]
    for _ in range(chance.randint(most_squares // 2, most_squares) - 1):
        onward = [at for at in near[kept[-1]] if at not in kept and chance.random() < 0.9]
        kept.append(chance.choice(onward or whole.squares))
    return Surface(**whole.arguments | {"holes": sorted(set(whole.squares) - set(kept))})
