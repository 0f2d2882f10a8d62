"""Many passes at once: `solve_many`, repeated calls of `solve`, and the trials of `compare`."""

import random
import threading
import time

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MOVES, check, squares_of

import knighttour as kt
from knighttour._api import shortcuts
from knighttour._core.passes import shortcut


def afresh(board, **options):
    """What the general way gives."""
    shortcuts.forget()
    return attempt(board, **options)


def attempt(board, **options):
    try:
        return kt.solve(board, **options)
    except kt.KnightTourError as error:
        return error


def gist(result):
    if isinstance(result, kt.Tour):
        return list(result), result.board, result.stats[:3]
    return type(result), result.stats[:3] if isinstance(result, kt.SearchLimitError) else str(
        result
    )


@st.composite
def boards(draw):
    rows, cols = draw(st.integers(1, 12)), draw(st.integers(2, 12) | st.just(70))
    holes = draw(st.lists(st.sampled_from(squares_of(rows, cols)[1:]), max_size=2))
    leaper = draw(st.sampled_from([(1, 2), (1, 2), (1, 2), (0, 1), (2, 3), (1, 4), (1, 1)]))
    return kt.Board(rows, cols, holes=holes, leaper=leaper)


@settings(max_examples=effort(60, 300))
@given(
    boards(),
    st.sampled_from(["heuristic", "warnsdorff", "auto"]),
    st.sampled_from(["edge", "order", "random", "pohl"]),
    st.sampled_from([None, None, -3, 2**70]),
)
def test_each_way_gives_the_same(board, method, ties, seed):
    common = {"method": method, "ties": ties, "max_nodes": 3000}
    starts = [None, "a1", [0, 0], (0, -1), (0.0, 0), *squares_of(board.rows, board.cols)[:14]]
    requests = [{"start": s, "seed": seed and seed + place} for place, s in enumerate(starts)]
    wanted = [gist(afresh(board, **common, **request)) for request in requests]
    assert [gist(attempt(board, **common, **request)) for request in requests] == wanted
    results = kt.solve_many(requests, board=board, **common)
    assert list(map(gist, results)) == wanted
    for request, tour in zip(requests[5:], results[5:], strict=True):
        if isinstance(tour, kt.Tour):
            asked = {"start": request["start"], "leaper": board.leaper}
            check(tour, board.rows, board.cols, board.holes, **asked)


@settings(max_examples=effort(60, 300))
@given(
    boards(), st.sampled_from(["edge", "order", "random", "pohl", "array"]), st.permutations(MOVES)
)
def test_trials_are_the_passes_of_solve(board, ties, order):
    if ties == "array":
        ties = np.random.default_rng(1).integers(0, 40, (board.rows, board.cols))
    options = {"ties": ties, "order": order if board.leaper == (1, 2) else None}
    starts = [s for s in squares_of(board.rows, board.cols) if s not in board.holes][:9]
    for trials in 1, 3:
        rows = kt.compare(board, "warnsdorff", starts=starts, trials=trials, each=True, **options)
        if trials > 1 and rows[0].ties == "random" and board.rows * board.cols <= 64:
            continue  # which has a generator of its own
        runs = len(rows) // len(starts)
        for place, row in enumerate(rows):
            seed = place % runs if runs > 1 or row.ties == "random" else None
            events = kt.trace(board, method="warnsdorff", start=row.start, seed=seed, **options)
            assert (row.start, row.nodes) == (starts[place // runs], len(list(events)))


def test_equal_arguments_of_other_types_are_still_refused():
    for _ in range(3):
        check(kt.solve((5, 6)), 5, 6), check(kt.solve(8, method="heuristic", seed=1), 8, 8)
    for size, options in [
        ((5, 6.0), {}),
        (8.0, {"method": "heuristic", "seed": 1}),
        (8, {"method": "heuristic", "seed": True}),
        (8, {"method": "heuristic", "seed": 1, "closed": 0.0}),
        (8, {"method": "heuristic", "seed": 1, "timeout": -1}),
        (8, {"method": "heuristic", "seed": 1, "start": (True, 0)}),
    ]:
        with pytest.raises(kt.InputError):
            kt.solve(size, **options)
        assert all(type(r) is kt.InputError for r in kt.solve_many([size] * 3, **options))


def test_a_shortcuts_tour_is_checked_too(monkeypatch):
    seen = []
    monkeypatch.setattr(shortcut, "is_tour", lambda route, *board: seen.append(route))
    tours = kt.solve_many([8] * 3)
    assert len(seen) >= 3 and not {id(check(t, 8, 8)._route) for t in tours} & set(map(id, seen))


def test_requests_of_every_kind():
    holed = kt.Board(6, holes=["a1", "b1"])
    requests = [
        6,
        (5, 6),
        "3x10",
        holed,
        7,
        {"board": 7, "closed": False},
        {"board": 6, "end": "b4"},
    ]
    wrong = [{"start": "a1"}, {"board": 6, "clsoed": True}, None, 0]
    (*results,) = kt.solve_many(iter([*requests, *wrong]), closed=True)
    for request, result in zip(requests, results, strict=False):
        options = {"closed": True, **(request if type(request) is dict else {"board": request})}
        assert gist(result) == gist(afresh(**options))
    check(results[3], 6, 6, holed.holes, closed=True)
    assert type(results[4]) is kt.NoTourError
    assert [type(error) for error in results[-4:]] == [kt.InputError] * 4
    assert "clsoed" in str(results[-3]) and kt.solve_many([]) == []
    for requests in 8, "8x8", {"board": 8}:
        with pytest.raises(kt.InputError, match="must be a list"):
            kt.solve_many(requests)
    with pytest.raises(TypeError, match="clsoed"):
        kt.solve_many([8], clsoed=True)


def test_a_long_list_keeps_its_order():
    chance = random.Random(4)
    starts = [chance.choice(squares_of(7, 7)) for _ in range(2000)]
    results = kt.solve_many([{"start": start} for start in starts], board=7)
    for start, result in zip(starts, results, strict=True):
        assert type(result) is (kt.NoTourError if sum(start) % 2 else kt.Tour)
        assert sum(start) % 2 or check(result, 7, 7, start=start)


def test_a_failure_stops_the_other_requests():
    def fail(walk, square):
        time.sleep(0.05)
        raise KeyError(threading.get_ident())

    failing = {"board": 6, "method": fail}
    with pytest.raises(KeyError):
        kt.solve_many([failing, *[{"board": 10, "method": "dfs"}] * 3])
