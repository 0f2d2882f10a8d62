"""A tour's measures and symmetries, straight from their definitions."""

from collections import defaultdict
from itertools import chain, pairwise, product

from oracle import is_jump


def turns_of(rows, cols):
    """Each turn and mirror, by its symmetry's name. Squares may land between squares."""
    y, x = (rows - 1) / 2, (cols - 1) / 2
    return [
        ("still", lambda r, c: (r, c)),
        ("half-turn", lambda r, c: (2 * y - r, 2 * x - c)),
        ("quarter-turn", lambda r, c: (y + c - x, x - r + y)),
        ("quarter-turn", lambda r, c: (y - c + x, x + r - y)),
        ("mirror", lambda r, c: (2 * y - r, c)),
        ("mirror", lambda r, c: (r, 2 * x - c)),
        ("diagonal", lambda r, c: (y + c - x, x + r - y)),
        ("diagonal", lambda r, c: (y - c + x, x - r + y)),
    ]


def moves_of(path, leaper):
    return list(pairwise([*path, path[0]] if is_jump(path[0], path[-1], leaper) else path))


def strokes(path, moves, turn):
    return (frozenset(turn(*at) for at in part) for part in chain(moves, zip(path)))


def drawing(path, moves, turn):
    return frozenset(strokes(path, moves, turn))


def symmetries(path, rows, cols, leaper=(1, 2)):
    moves = moves_of(path, leaper)
    (_, still), *turns = turns_of(rows, cols)[:6]
    ours = drawing(path, moves, still)
    return {name for name, turn in turns if ours.issuperset(strokes(path, moves, turn))}


def distinct(paths, rows, cols, closed, leaper=(1, 2)):
    seen, classes = set(), 0
    for path in paths:
        moves = moves_of(path, leaper) if closed else list(pairwise(path))
        forms = [drawing(path, moves, turn) for _, turn in turns_of(rows, cols)]
        classes += forms[0] not in seen
        seen.update(forms)
    return classes


def cross(move, other):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    (a, b), (c, d) = move, other
    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def crossings(path, leaper=(1, 2)):
    return count_crossings(moves_of(path, leaper), max(leaper))


def count_crossings(moves, reach):
    """Moves that begin in blocks that do not touch are too far apart."""
    blocks = defaultdict(list)
    for move in moves:
        blocks[min(move)[0] // (2 * reach), min(move)[1] // (2 * reach)].append(move)
    return sum(
        cross(move, other)
        for (row, col), ours in blocks.items()
        for block in product((row - 1, row, row + 1), (col - 1, col, col + 1))
        for move, other in product(ours, blocks.get(block, ()))
        if move < other
    )


def turns(path, leaper=(1, 2)):
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in moves_of(path, leaper)]
    return sum(a != b for a, b in pairwise(steps + steps[:1] * (len(steps) == len(path))))


def symmetric_board(chance):
    """A small board as keyword arguments: a walk and its images, so that many have such a tour."""
    leaper = chance.choice([(1, 2)] * 5 + [(0, 1), (0, 1), (1, 1), (1, 3), (2, 3), (0, 2)])
    rows = chance.randint(1, 3 + 2 * leaper[1])
    cols = rows if chance.random() < 0.6 else chance.randint(2, 3 + 2 * leaper[1])
    everywhere = [(row, col) for row in range(rows) for col in range(cols)]
    turns = [turn for _, turn in chance.sample(turns_of(rows, cols)[1:], chance.choice([1, 1, 2]))]
    squares, here, size = set(), chance.choice(everywhere), chance.randint(1, 20)
    for _ in range(40):
        images = {here}
        for _ in range(4):
            images |= {turn(*at) for at in images for turn in turns}
        if len(squares | images) > max(size, len(images)):
            break
        squares |= images
        onward = [at for at in everywhere if is_jump(at, here, leaper)]
        here = chance.choice([at for at in onward if at not in squares] or onward or [here])
    holes = [at for at in everywhere if at not in squares]
    return {"rows": rows, "cols": cols, "holes": holes, "leaper": leaper}
