"""A rule of one's own, the trace of a search, and its nodes by depth."""

import functools
import itertools
import pickle
import random
import time
from collections import Counter

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MOVES, check, every_tour, is_jump, random_puzzle, squares_of

import knighttour as kt

SMALL = [(3, 4), (3, 7), (4, 5), (5, 5)]


def constant(walk, square):
    return 0


def fewest(walk, square):
    return walk.accessibility(square)


def same(one, other):
    return (list(one), one.stats[1:3]) == (list(other), other.stats[1:3])


def events_by_definition(rows, cols, start, key, holes=()):
    """`key` takes the path, a square and its accessibility."""
    free, path = set(squares_of(rows, cols, holes)), []

    def near(square):
        return [s for d, r in MOVES if (s := (square[0] + d, square[1] + r)) in free]

    def extend(square):
        path.append(square)
        free.remove(square)
        todo = sorted(((s, len(near(s))) for s in near(square)), key=lambda c: key(path, *c))
        yield "place", len(path), square, todo
        while todo:
            (target, _), *todo = todo
            yield from extend(target)
            if not free:
                return
            free.add(path.pop())
            yield "take back", len(path) + 1, target, todo

    yield from extend(start)
    if free:
        yield "take back", 1, start, []


@settings(max_examples=effort(20, 60))
@given(st.permutations(MOVES), st.sampled_from(SMALL[:3]))
def test_two_rules_make_the_named_methods(order, size):
    solve = functools.partial(kt.solve, *size, order=order)
    assert same(check(solve(method=constant), *size), solve(method="dfs"))
    assert same(check(solve(method=fewest), *size), solve(method="heuristic", ties="order"))
    assert same(solve(method="heuristic", ties=constant), solve(method="heuristic", ties="order"))


@pytest.mark.parametrize("ask", [{}, {"closed": True}, {"end": (7, 0)}])
def test_a_rule_breaks_ties_as_an_array_does(ask):
    weights = np.random.default_rng(5).integers(0, 4, (8, 8))
    for method in ["heuristic"] if ask else ["heuristic", "warnsdorff"]:
        tour = kt.solve(8, method=method, ties=lambda walk, square: weights[square], **ask)
        assert same(check(tour, 8, 8, **ask), kt.solve(8, method=method, ties=weights, **ask))
        assert tour.stats.method == method


def test_what_a_rule_sees():
    board, kept = kt.Board(4, 6, holes=[(0, 5), (0, 4)], clues={9: (3, 3)}), []

    def inspect(walk, square):
        path = walk.path
        assert walk.board == board and path[0] == (0, 0) and is_jump(path[-1], square)
        assert len(set(path)) == len(path) and all(map(is_jump, path, path[1:]))
        for other in squares_of(4, 6):
            free = [target for target in board.moves(other) if target not in path]
            assert (walk.moves(other), walk.accessibility(list(other))) == (free, len(free))
        assert walk.moves("a1") == walk.moves((3, 0))
        match len(kept) % 4:
            case 0:
                path.append(square)
            case 1:
                path.reverse()
        kept.append((path, path[:]) if len(kept) % 7 == 0 else ([], []))
        return 0

    events = list(kt.trace(board, start=(0, 0), method=inspect, max_nodes=300))
    assert events == list(kt.trace(board, start=(0, 0), method="dfs", max_nodes=300))
    assert len(kept) > 50 and all(path == copy for path, copy in kept)


def test_a_walk_outlives_its_search():
    walks = []
    tour = check(kt.solve(6, method=lambda walk, s: walks.append(walk) or fewest(walk, s)), 6, 6)
    assert walks[0].path == list(tour)[:-1] and tour.stats.method == "<lambda>"
    with pytest.raises(kt.InputError, match="off the 6x6 board"):
        walks[0].accessibility((6, 0))


CALLS = [
    lambda rule: kt.solve(6, method=rule),
    lambda rule: kt.solve(6, method="warnsdorff", ties=rule),
    lambda rule: kt.solve(6, closed=True, method="heuristic", ties=rule),
    lambda rule: kt.solve(500, method=rule),
    lambda rule: list(kt.trace(6, method=rule)),
    lambda rule: kt.nodes_by_depth(6, method=rule),
    lambda rule: kt.compare(6, rule),
]


@pytest.mark.parametrize("call", CALLS)
def test_exceptions_come_out_as_they_are(call):
    ours = kt.NoTourError("mine"), kt.SearchLimitError("mine", None)
    for error in *ours, KeyError(3), TypeError(), MemoryError(), KeyboardInterrupt():

        def fail(walk, square, error=error):
            raise error

        with pytest.raises(type(error)) as raised:
            call(fail)
        assert raised.value is error and error.__context__ is None


@pytest.mark.parametrize("call", CALLS)
def test_values_without_an_order(call):
    odd = [None, float("nan"), np.float32("nan"), (1, float("nan")), {1}, 1j, np.zeros(2), {}]
    mixed = itertools.cycle([1, "one"])
    for rule in *(lambda walk, square, v=v: v for v in odd), lambda walk, square: next(mixed):
        with pytest.raises(kt.InputError, match=r"<lambda> gave .* cannot be ordered"):
            call(rule)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"method": fewest, "seed": 1}, "takes no seed"),
        ({"method": fewest, "symmetry": "half-turn"}, "fewest cannot keep"),
        ({"method": fewest, "ties": "pohl"}, "not for fewest"),
        ({"method": "dfs", "ties": fewest}, "ties fewest are for heuristic"),
        ({"ties": fewest}, "not for auto"),
        ({"method": "warnsdorff", "ties": fewest, "closed": True}, "never looks ahead"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(kt.InputError, match=words):
        kt.solve(6, **options)


def test_a_slow_rule_meets_its_limits():
    calls = []
    with pytest.raises(kt.SearchLimitError, match="time limit"):
        kt.solve(8, method=lambda walk, square: calls.append(time.sleep(0.01)) or 0, timeout=0.03)
    assert len(calls) <= 12
    with pytest.raises(kt.SearchLimitError) as error:
        kt.solve(8, method=constant, max_nodes=12_345)
    assert error.value.stats[:2] == ("constant", 12_345)


@settings(max_examples=effort(40, 200))
@given(st.sampled_from(SMALL), st.integers(0, 10**6))
def test_a_trace_follows_its_definition(size, seed):
    start, *holes = random.Random(seed).sample(squares_of(*size), 1 + seed % 3)

    def scattered(path, square, moves):
        return hash((seed, len(path), path[-1], square)) % 3, moves

    for key, options in [
        (lambda path, square, moves: 0, {"method": "dfs"}),
        (lambda path, square, moves: moves, {"ties": "order", "order": MOVES}),
        (scattered, {"method": lambda w, s: scattered(w.path, s, w.accessibility(s))}),
    ]:
        events = kt.trace(kt.Board(*size, holes=holes), start=start, **options)
        wanted = events_by_definition(*size, start, key, holes)
        assert list(itertools.islice(events, 600)) == list(itertools.islice(wanted, 600))


@pytest.mark.parametrize("method", ["dfs", "pruned", "heuristic", fewest])
def test_searches_need_no_proofs(method):
    chance, solved = random.Random(8), 0
    for _ in range(effort(250, 1500)):
        puzzle = random_puzzle(chance)
        ask = {key: puzzle[key] for key in ("start", "end", "closed") if key in puzzle}
        board = kt.Board(**{key: puzzle[key] for key in puzzle.keys() - ask.keys()})
        path, depths = [], Counter()
        for action, step, square, _ in kt.trace(board, method=method, **ask):
            if action == "place":
                path.append(square)
                depths[step] += 1
            assert (len(path), path[-1]) == (step, square)
            if action == "take back":
                path.pop()
        assert kt.nodes_by_depth(board, method=method, **ask) == list(depths.values())
        assert tuple(path) in every_tour(**puzzle) if path else not any(every_tour(**puzzle))
        if path:
            tour = kt.solve(board, method=method, **ask)
            assert (list(tour), tour.stats.nodes) == (path, depths.total())
            solved += 1
    assert solved > 50


def test_a_trace_is_lazy_and_ends_quietly():
    calls = []
    first = next(kt.trace(8, method=lambda walk, square: calls.append(square) or 0))
    assert first._asdict() == {
        "action": "place",
        "step": 1,
        "square": (0, 0),
        "candidates": [((1, 2), 5), ((2, 1), 5)],
    }
    assert calls == [(1, 2), (2, 1)] and pickle.loads(pickle.dumps(first)) == first
    assert sum(e.action == "place" for e in kt.trace(8, method="dfs", max_nodes=500)) == 500
    assert sum(1 for _ in kt.trace(8, method="dfs", timeout=0.02)) < 10**7
    assert [e.step for e in kt.trace(8, method="warnsdorff", ties="pohl")] == list(range(1, 63))
    assert [*{e.step: e.square for e in kt.trace(30)}.values()] == list(
        check(kt.solve(30, method="heuristic"), 30, 30)
    )
    with pytest.raises(kt.InputError, match="no depth-first search"):
        kt.trace(8, method="auto")


def test_depths_of_long_searches():
    plain, ranked = (kt.nodes_by_depth(5, start=(0, 1), method=m) for m in ("dfs", "heuristic"))
    assert plain == ranked and (sum(plain), len(plain), plain[:3]) == (
        1_829_421,
        24,
        [1, 3, 3 + 7 + 3],
    )
    assert sum(kt.nodes_by_depth(8, max_nodes=3 * 10**7)) == 3 * 10**7
    assert kt.nodes_by_depth(500, method="heuristic") == [1] * 500**2
    assert kt.nodes_by_depth(9, timeout=0.02)[0] == 1
