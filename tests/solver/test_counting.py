"""count and tours on full rectangles."""

import itertools
import random

import pytest
from effort import effort
from oracle import check, every_tour, known, loop_of, squares_of

import knighttour as kt
from knighttour._engines.frontier import plan as frontier


def is_quick(rows, cols, kind, count):
    longest = {5: effort(8, 11), 6: 6} if kind != "closed" else {6: effort(9, 12)}
    return count == "0" or (int(rows) < 7 and int(cols) <= longest.get(int(rows), 99))


@pytest.mark.parametrize(
    "entry", [e for e in known("counts") if is_quick(*e[:4])], ids=lambda entry: "-".join(entry[:3])
)
def test_known_counts(entry):
    rows, cols, kind, count = entry[:4]
    options = {"all": {}, "closed": {"closed": True}}.get(kind, {"start": kind})
    assert kt.count(int(rows), int(cols), **options) == int(count)


def test_the_transpose_and_the_reverse_count_the_same():
    count = kt.count(5, 7, start=(0, 2), end=(3, 5))
    assert count == kt.count(7, 5, start=(2, 0), end=(5, 3)) > 0
    assert count == kt.count(5, 7, start=(3, 5), end=(0, 2))
    assert count == sum(1 for _ in kt.tours(5, 7, start=(0, 2), end=(3, 5)))


def test_tours_come_in_the_stated_order():
    cols, total = effort((7, 104), (8, 792))
    listed = [tuple(check(tour, 3, cols)) for tour in kt.tours(3, cols)]
    assert listed == list(every_tour(3, cols)) and len(listed) == total
    assert len({check(tour, 5, 5) for tour in kt.tours(5)}) == 1728


@pytest.mark.parametrize("options", [{}, {"start": (2, 3)}, {"end": (2, 3)}])
def test_each_loop_is_listed_once(options):
    size, total = effort(((3, 12), 176), ((6, 6), 9862))
    listed = kt.tours(size, closed=True, **options)
    loops = [list(check(tour, *size, closed=True, **options)) for tour in listed]
    assert len(loops) == len(set(map(loop_of, loops))) == total
    assert kt.count(size, closed=True, **options) == total


@pytest.mark.parametrize(("size", "closed"), [(8, False), (8, True), (80, True)])
def test_listing_is_lazy(size, closed):
    first = list(itertools.islice(kt.tours(size, closed=closed, timeout=60), 10))
    assert len({check(tour, size, size, closed=closed) for tour in first}) == 10
    assert closed or first[0] == kt.solve(size, method="pruned")


def test_a_few_squares_far_apart_are_counted():
    squares = [(2 * n, n) for n in range(14)]
    holes = [(r, c) for r in range(27) for c in range(14) if (r, c) not in squares]
    assert kt.count(kt.Board(27, 14, holes=holes)) == 2


@pytest.mark.parametrize("size", [(8, 8), (10, 10), (12, 12), (10**6, 10**6), (3, 10**8)])
def test_hopeless_boards_are_refused(size):
    with pytest.raises(kt.InputError, match=r"limit|budget"):
        kt.count(*size, max_memory=16 * 10**9)


def test_limits_give_up():
    with pytest.raises(kt.SearchLimitError, match="memory budget"):
        kt.count(6, max_memory=10**6)
    seen = []
    with pytest.raises(kt.SearchLimitError, match="time limit"):
        kt.count(7, 12, closed=True, timeout=0.4, progress=seen.append)
    assert seen
    with pytest.raises(kt.SearchLimitError, match="time limit"):
        kt.count(kt.Board(8, clues={30: "d4"}), timeout=0.2)
    with pytest.raises(kt.SearchLimitError, match="time limit"):
        sum(1 for _ in kt.tours(8, timeout=0.2))


def test_bad_arguments_are_refused_before_iterating():
    with pytest.raises(kt.InputError):
        kt.tours(8, start="z9")


def test_each_listed_tour_reports_the_work_so_far():
    stats = [tour.stats for tour in kt.tours(5)]
    assert all(one.nodes < other.nodes for one, other in itertools.pairwise(stats))
    assert {each.nodes - each.backtracks for each in stats} == {25}


def test_any_order_of_the_sweep_gives_the_same_count(monkeypatch):
    chance, counts = random.Random(0), []
    for _ in range(effort(16, 40)):
        squares = squares_of(6, 6)
        tour = list(kt.solve(6, method="random", seed=chance.random().hex()))[
            : chance.randint(26, 34)
        ]
        board = kt.Board(6, holes=set(squares) - set(tour))
        asked = {"start": tour[0], "end": tour[-1], "closed": True}
        asked = {name: value for name, value in asked.items() if chance.random() < 0.4}
        counts.append(kt.count(board, **asked))
        with monkeypatch.context() as patch:
            patch.setattr(frontier, "_WORTH_ORDERING", 99)
            assert kt.count(board, **asked) == counts[-1]
    assert len(set(counts)) > len(counts) / 2


def test_a_limit_that_listing_soon_reaches_plans_no_sweep(monkeypatch):
    planned, cases = [], frontier.Cases
    monkeypatch.setattr(frontier, "Cases", lambda *given: planned.append(1) or cases(*given))
    assert kt.count(8, closed=True, limit=100) == 100 and not planned
    assert kt.count(6, 8, closed=True, limit=10**9) == 55_488_142 and planned


def ring(side, inside):
    first = (side - inside) // 2
    return kt.Board(side, holes=itertools.product(range(first, first + inside), repeat=2))


def test_a_wide_board_with_a_narrow_frontier_is_counted():
    """A separate program, edge by edge round the ring, gave the same count."""
    assert kt.count(ring(12, 6), closed=True) == 12_991_175_969_294_338_962
    with pytest.raises(kt.InputError, match="24 squares on the frontier"):
        kt.count(ring(12, 2), closed=True)
    with pytest.raises(kt.InputError, match="12x12 board needs at least"):
        kt.count(ring(12, 4), max_memory=8e9)


def test_a_refusal_names_the_board_as_it_was_given():
    with pytest.raises(kt.InputError, match="a 3x80000 board"):
        kt.count(3, 80_000)
