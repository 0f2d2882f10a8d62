"""`make sweep`: far more rectangles than CI has time for. The tests borrow its two judges."""

import contextlib
import itertools
import random
import time

import numpy as np
from oracle import check, is_jump, squares_of

import knighttour as kt


def outcome(rows, cols, *, seed=None, method="auto", **wanted):
    """Whether there is a tour. One that is found is checked, as a path and as a grid."""
    try:
        tour = kt.solve(rows, cols, seed=seed, method=method, **wanted)
    except kt.NoTourError as error:
        assert error.reason
        return False
    path = check(tour, rows, cols, **wanted).path
    assert (tour.grid[path[:, 0], path[:, 1]] == np.arange(1, rows * cols + 1)).all()
    return True


def expects_tour(rows, cols, start=None, end=None, closed=False):
    """What the known and the observed rules say; None for the small irregular boards."""
    ends = [square for square in (start, end) if square]
    if rows > cols:
        rows, cols, ends = cols, rows, [square[::-1] for square in ends]
    if rows < 3:
        return cols == 1 and not closed
    if cols <= {3: 13, 4: 6, 5: 6}.get(rows, 0):
        return None
    if rows * cols % 2 and (closed or any(sum(square) % 2 for square in ends)):
        return False
    if rows == 4 and (closed or any(row in (1, 2) for row, _ in ends)):
        return False
    if len(ends) < 2:
        return True
    if start == end or (closed and not is_jump(*ends)):
        return False
    if rows * cols % 2 == 0 and (sum(start) + sum(end)) % 2 == 0:
        return False
    for pair in set(ends), {(row, cols - 1 - col) for row, col in ends}:
        if {3: (1, 2), 5: (2, 1)}.get(rows) in pair and not pair & {(0, 0), (rows - 1, 0)}:
            return False
        if rows == 3 and pair <= {(0, 2), (2, 2), (1, 3)}:
            return False
    return True


def every_start():
    for rows, cols in itertools.product(range(1, 41), repeat=2):
        for start in squares_of(rows, cols):
            yield rows, cols, {"start": start}


def every_pair(sizes):
    for rows, cols in sizes:
        for start, end in itertools.product(squares_of(rows, cols), repeat=2):
            if rows * cols % 2 or (sum(start) + sum(end)) % 2:
                yield rows, cols, {"start": start, "end": end}


def at_random(count, rows_range, cols_range):
    chance = random.Random(count)
    for _ in range(count):
        rows, cols = chance.randint(*rows_range), chance.randint(*cols_range)
        start, end = [(chance.randrange(rows), chance.randrange(cols)) for _ in range(2)]
        others = chance.choice([{"end": end}, {"end": end}, {"closed": True}, {}])
        yield rows, cols, {"start": start, **others}


def solving_time(rows, cols, options):
    began = time.perf_counter()
    with contextlib.suppress(kt.NoTourError):
        kt.solve(rows, cols, **options)
    return time.perf_counter() - began


def sweep(name, cases):
    count, longest, slowest = 0, 0.0, None
    for count, (rows, cols, options) in enumerate(cases, 1):  # noqa: B007
        found = outcome(rows, cols, **options)
        assert expects_tour(rows, cols, **options) in (None, found), (rows, cols, options)
        # A pause of the machine is not a slow case, so a record must hold three times.
        times = (solving_time(rows, cols, options) for _ in range(3))
        times = list(itertools.takewhile(longest.__lt__, times))
        if len(times) == 3:
            longest, slowest = min(times), (rows, cols, options)
    print(
        f"{name}: {count:,} cases; the slowest, {longest * 1000:.2f} ms, is {slowest}", flush=True
    )


if __name__ == "__main__":
    sweep("every start up to 40x40", every_start())
    sweep("every pair up to 14x14", every_pair(itertools.product(range(1, 15), repeat=2)))
    sweep(
        "every pair on long narrow boards",
        every_pair(itertools.product((3, 4, 5), (33, 64, 95, 96))),
    )
    sweep("every pair across blocks", every_pair([(6, 33), (7, 26), (7, 27), (16, 17), (17, 17)]))
    sweep("random, 3 to 5 rows", at_random(100_000, (3, 5), (33, 200)))
    sweep("random up to 100x100", at_random(100_001, (6, 100), (6, 100)))
    sweep("random up to 2000x2000", at_random(300, (3, 2000), (3, 2000)))
    sweep("random up to 3x1000000", at_random(60, (3, 3), (10**5, 10**6)))
