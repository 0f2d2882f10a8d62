"""Checks and brute force in plain Python and numpy. Nothing here comes from the package."""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

MOVES = [(-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1)]


def known(name):
    lines = (Path(__file__).parent / "known" / f"{name}.txt").read_text().splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def squares_of(rows, cols, holes=()):
    return [(row, col) for row in range(rows) for col in range(cols) if (row, col) not in holes]


def is_jump(one, other, leaper=(1, 2)):
    return sorted((abs(one[0] - other[0]), abs(one[1] - other[1]))) == sorted(leaper)


def leaps(leaper):
    """In the knight's order. Where two coincide, the one in an odd place stays."""
    length = {1: leaper[0], 2: leaper[1], -1: -leaper[0], -2: -leaper[1]}
    moves = [(length[down], length[right]) for down, right in MOVES]
    return moves if len(set(moves)) == 8 else moves[1::2]


def check(
    tour, rows, cols, holes=(), clues=None, start=None, end=None, closed=False, leaper=(1, 2)
):
    """Assert that the tour is what was asked for, and return it."""
    path = np.array(tour.path, np.int64)
    row, col = path.T
    assert path.min() >= 0 and row.max() < rows and col.max() < cols
    down, across = np.abs(np.diff(row)), np.abs(np.diff(col))
    assert (np.minimum(down, across) == leaper[0]).all()
    assert (np.maximum(down, across) == leaper[1]).all()
    visits = np.bincount(row * cols + col, minlength=rows * cols).reshape(rows, cols)
    for hole in holes:
        assert visits[hole] == 0
        visits[hole] = 1
    assert (visits == 1).all()
    for step, square in [*(clues or {}).items(), (1, start), (len(path), end)]:
        assert square is None or tuple(path[step - 1]) == square
    assert not closed or is_jump(path[0], path[-1], leaper)
    return tour


def check_sampled(tour, rows, cols, holes=(), start=None, end=None, closed=False):
    """For a knight's tour that is too long to read: around its holes and ends, and by chance."""
    chance, holes, last = random.Random(0), set(holes), len(tour) - 1
    assert len(tour) == rows * cols - len(holes)
    assert start in (None, tour[0]) and end in (None, tour[-1])
    assert not closed or is_jump(tour[0], tour[-1])
    centres = [*sorted(holes)[:: len(holes) // 30 + 1], tour[0], tour[-1], (rows - 1, cols - 1)]
    for row, col in centres + [(chance.randrange(rows), chance.randrange(cols)) for _ in range(9)]:
        top, left = max(row - 14, 0), max(col - 14, 0)
        window = tour.window(slice(top, row + 14), slice(left, col + 14))
        for (down, right), step in np.ndenumerate(window):
            square, place = (top + down, left + right), int(step) - 1
            assert (place < 0) == (square in holes)
            assert place < 0 or tour[place] == square
            assert place in (-1, last) or is_jump(square, tour[place + 1])
    return tour


def check_path(tour, rows, cols, holes=(), start=None, end=None, closed=False, leaper=(1, 2)):
    """The same for a path that may skip squares: just those that it says."""
    skipped = [tuple(square) for square in tour.skipped.tolist()]
    assert len({*holes, *skipped}) == len(holes) + len(skipped)
    assert len(tour) > 2 or not closed or not skipped
    return check(tour, rows, cols, [*holes, *skipped], None, start, end, closed, leaper)


def most_squares(rows, cols, holes=(), start=None, end=None, closed=False, leaper=(1, 2)):
    """Of any path or loop that fits; 0 if none does."""
    free = set(squares_of(rows, cols, holes))
    near = {s: [t for t in free if is_jump(s, t, leaper)] for s in free}
    least_loop = min(3, max(2, len(free)))

    def extend(first, square, length):
        is_loop = length >= least_loop and first in near[square]
        free.remove(square)
        further = [extend(first, t, length + 1) for t in near[square] if t in free]
        free.add(square)
        return max([length * (end in (None, square) and (is_loop or not closed)), *further])

    return max(extend(first, first, 1) for first in ([start] if start else list(free)))


def every_tour(
    rows, cols, holes=(), clues=None, start=None, end=None, closed=False, order=None, leaper=(1, 2)
):
    """Yield each numbering, by start and then in move order."""
    squares, order = squares_of(rows, cols, holes), order or leaps(leaper)
    free, path = set(squares), []
    near = {s: [t for d, r in order if (t := (s[0] + d, s[1] + r)) in free] for s in squares}
    allowed = defaultdict(lambda: set(squares))
    for step, square in [*(clues or {}).items(), (1, start), (len(squares), end)]:
        if square:
            allowed[step] &= {square}
            for other in range(1, len(squares) + 1):
                if other != step:
                    allowed[other].discard(square)

    def extend(square):
        path.append(square)
        free.remove(square)
        if not free and (not closed or is_jump(path[0], square, leaper)):
            yield tuple(path)
        for target in near[square]:
            if target in free and target in allowed[len(path) + 1]:
                yield from extend(target)
        free.add(path.pop())

    for square in squares:
        if square in allowed[1]:
            yield from extend(square)


def loop_of(path):
    """What is the same for all numberings of one loop."""
    return frozenset(frozenset(edge) for edge in zip(path, [*path[1:], path[0]], strict=True))


def warnsdorff(rows, cols, start, ties, holes=(), order=None):
    """The heuristic's first tour, or None, and its node count. `ties` is a name or a grid."""
    order = order or [MOVES[0], *MOVES[:0:-1]]
    free, path, nodes = set(squares_of(rows, cols, holes)), [], 0

    def onward(square):
        return [s for d, r in order if (s := (square[0] + d, square[1] + r)) in free]

    def tie(square):
        if ties == "pohl":
            return sum(len(onward(other)) for other in onward(square))
        if ties == "edge":
            return -((2 * square[0] + 1 - rows) ** 2) - (2 * square[1] + 1 - cols) ** 2
        return 0 if ties == "order" else ties[square[0]][square[1]]

    def extend(square):
        nonlocal nodes
        nodes += 1
        path.append(square)
        free.remove(square)
        ranked = sorted(onward(square), key=lambda other: (len(onward(other)), tie(other)))
        if not free or any(map(extend, ranked)):
            return True
        free.add(path.pop())
        return False

    return path if extend(start) else None, nodes


def plain_dfs(rows, cols, holes, clues, start, end, closed, order, limit):
    """The nodes, and the path at the first tour or the limit; an empty path if there is none."""
    pins = {**clues, **({rows * cols - len(holes): end} if end else {})}
    free, path, nodes = set(squares_of(rows, cols, holes)), [], 0
    near = {s: [t for d, r in order if (t := (s[0] + d, s[1] + r)) in free] for s in free}
    reserved = set(pins.values())

    def extend(square):
        nonlocal nodes
        nodes += 1
        path.append(square)
        free.remove(square)
        if nodes == limit or (not free and (not closed or is_jump(start, square))):
            return True
        pin = pins.get(len(path) + 1)
        for other in near[square]:
            if other in free and (other == pin if pin else other not in reserved) and extend(other):
                return True
        free.add(path.pop())
        return False

    extend(start)
    return nodes, path


def random_puzzle(chance, leaper=(1, 2)):
    """A small board as keyword arguments. Most follow a walk, so that many have a tour."""
    rows, cols = chance.randint(2, 4 + leaper[1]), chance.randint(3, 2 + 2 * leaper[1])
    everywhere = squares_of(rows, cols)
    walk = [chance.choice(everywhere)]
    for _ in range(chance.randint(0, 17)):
        if options := [s for s in everywhere if is_jump(s, walk[-1], leaper) and s not in walk]:
            walk.append(chance.choice(options))
    if chance.random() < 0.3:
        walk[chance.randrange(len(walk))] = chance.choice(everywhere)
        walk = list(dict.fromkeys(walk))
    puzzle = {"rows": rows, "cols": cols, "holes": [s for s in everywhere if s not in walk]}
    for name, square in ("start", walk[0]), ("end", walk[-1]):
        if chance.random() < 0.3:
            puzzle[name] = square if chance.random() < 0.6 else chance.choice(walk)
    puzzle["closed"] = chance.random() < (0.6 if is_jump(walk[0], walk[-1], leaper) else 0.1)
    if len(walk) > 5 and chance.random() < 0.45:
        steps = chance.sample(range(2, len(walk)), chance.randint(1, 3))
        places = [walk[step - 1] for step in steps]
        if chance.random() < 0.4:
            places = chance.sample(walk, len(steps))
        puzzle["clues"] = dict(zip(steps, places, strict=True))
    return puzzle


def has_cover(rows, cols, holes, closed, leaper=(1, 2)):
    """Whether each square but two ends can have two moves, as in any tour: a maximum flow."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import maximum_flow

    number = {square: n for n, square in enumerate(squares_of(rows, cols, set(holes)), 2)}
    arcs = []
    for (row, col), node in number.items():
        if (row + col) % 2:
            arcs.append((node, 1, 2))
        else:
            targets = [number.get((row + down, col + right)) for down, right in leaps(leaper)]
            arcs += [(0, node, 2), *((node, target, 1) for target in targets if target)]
    sources, targets, room = np.array(arcs, np.int32).T
    graph = coo_array((room, (sources, targets)), shape=[len(number) + 2] * 2).tocsr()
    return maximum_flow(graph, 0, 1).flow_value >= len(number) - (not closed)
