"""Each engine on graphs that are no chessboard, given as tables of neighbours."""

import functools
import itertools
import random
from array import array

import geometry
import pytest
from effort import effort
from oracle import check, loop_of

import knighttour as kt
from knighttour._core.engine import EXHAUSTED, FOUND, UNLIMITED
from knighttour._core.listing.ordered import OrderedListing
from knighttour._core.listing.unordered import UnorderedListing
from knighttour._core.route import Listed
from knighttour._core.table import network
from knighttour._core.watch import Watch
from knighttour._counting.stores.memory import Store
from knighttour._engines.frontier.plan import plans_for
from knighttour._engines.registry import REGISTRY
from knighttour._model.geometry import Geometry
from knighttour._model.options import Options, Rule
from knighttour._model.shape import Shape
from knighttour._model.task import Task
from knighttour._model.walk import Walk

COLS = 5  # vertices are named by squares


class Network(Shape):
    def __init__(self, size, edges, chance, is_wide=False):
        rows = -(-size // COLS)
        super().__init__(
            rows, COLS, bytes(n >= size for n in range(rows * COLS)), None, Geometry(((0, 1),))
        )
        self.is_wide = is_wide
        self.near = {divmod(vertex, COLS): [] for vertex in range(size)}
        for one, other in chance.sample(sorted(edges), len(edges)):
            self.near[divmod(one, COLS)].append(divmod(other, COLS))
            self.near[divmod(other, COLS)].append(divmod(one, COLS))

    def graph(self, order=None):
        return self.core(network)(self.rows, self.cols, self.near)

    def key(self):
        """For the sweep that `uniform` keeps."""
        return (repr(self.near),)

    def is_move(self, source, target):
        return target in self.near[source]


def planted(chance, size, extra, has_colours=True, is_wide=False):
    """A path through all vertices, mostly, and some more edges."""
    path = chance.sample(range(size), size)
    pairs = [(n, n + 1) for n in range(size - 1) if size > 20 or chance.random() < 0.97]
    pairs += [sorted(chance.sample(range(size), 2)) for _ in range(extra)] + [(0, size - 1)]
    edges, degree = set(), [0] * size
    for one, other in pairs:
        edge = tuple(sorted((path[one], path[other])))
        fits = (other - one) % 2 or not has_colours
        if fits and edge not in edges and max(degree[one], degree[other]) < (63 if is_wide else 8):
            edges.add(edge)
            degree[one] += 1
            degree[other] += 1
    return Network(size, edges, chance, is_wide)


def generalised_petersen(outer, skip):
    edges = [(n, (n + 1) % outer) for n in range(outer)] + [(n, outer + n) for n in range(outer)]
    edges += [(outer + n, outer + (n + skip) % outer) for n in range(outer)]
    return Network(2 * outer, edges, random.Random(0))


def every_path(board):
    def extend(path):
        if len(path) == board.squares:
            yield path
        for other in board.near[path[-1]]:
            if other not in path:
                yield from extend((*path, other))

    return [path for first in board.near for path in extend((first,))]


def fits(path, task):
    board, ends = task.board, [(1, task.start), (len(path), task.end)]
    steps = itertools.pairwise([*path, path[0]] if task.closed else path)
    return (
        sorted(path) == sorted(board.near)
        and all(other in board.near[one] for one, other in steps)
        and all(square in (None, path[step - 1]) for step, square in [*ends, *task.clues.items()])
    )


@functools.cache
def requests(has_colours, is_wide):
    """Each with all of its tours."""
    chance, found = random.Random(has_colours), []
    while len(found) < effort(300, 3000):
        size = chance.randint(4, 14 if has_colours else 9)
        board = planted(chance, size, chance.randint(0, 2 * size), has_colours, is_wide)
        if board.graph().has_colours != has_colours:
            continue
        paths = every_path(board)
        for _ in range(6):
            model = chance.choice([*paths[:1] * 3, *paths, chance.sample(sorted(board.near), size)])
            start, end = (
                model[n] if chance.random() < p else None for n, p in ((0, 0.7), (-1, 0.3))
            )
            steps = chance.sample(range(2, size), chance.choice([0, 0, 1, 2]))
            closed = chance.random() < 0.4
            if closed and start and end and not board.is_move(start, end):
                continue
            task = Task(board, start, end, closed, {step: model[step - 1] for step in steps})
            found.append((task, [path for path in paths if fits(path, task)]))
    return found


def suits(entry, task):
    """Conditions on the goal, and not those on the board's size that only save time."""
    if entry.name in ("anneal", "clues", "reroute", "sat"):
        return task.clues
    if entry.name in ("cover", "patch", "frontier", "uniform", "random"):
        return not task.clues
    if entry.name == "rule":
        return task.start and (entry.complete or task.has_free_end)
    return task.start and (
        task.has_free_end if "Heuristic" in entry.source else entry.takes(task, Options("auto"))
    )


def is_general(entry):
    """The symmetric search has a test below."""
    is_for_one_square = entry.takes.__name__ in ("_is_one_square", "_is_tiny")
    return not is_for_one_square and entry.name not in ("blocks", "rooms", "symmetric")


each_kind = pytest.mark.parametrize(
    ("has_colours", "is_wide"), [(True, False), (False, False), (True, True), (False, True)]
)


@each_kind
@pytest.mark.parametrize("entry", [*filter(is_general, REGISTRY)], ids=lambda entry: entry.name)
def test_against_brute_force(entry, has_colours, is_wide):
    outcomes = []
    for number, (task, tours) in enumerate(requests(has_colours, is_wide)):
        options = Options(entry.methods[0], seed=None if "dfs" in entry.methods else number)
        if entry.name == "rule":
            options.rule = Rule(lambda walk, square: walk.accessibility(square), None)
        if entry.name == "random" and tours:
            options.first_tour = route_of(tours[0], task.board)
        if not suits(entry, task) or (entry.name == "random" and not tours):
            continue
        engine = entry.start(task, options)
        outcomes.append(engine.advance(Watch(), UNLIMITED if entry.complete else 5000))
        if outcomes[-1] == FOUND:
            assert tuple(Walk(task.board, engine.route, None)) in tours
        elif outcomes[-1] == EXHAUSTED:
            assert not tours
    assert outcomes.count(FOUND) > 10
    assert not entry.complete or set(outcomes) <= {FOUND, EXHAUSTED}


def route_of(path, board):
    return Listed(board.rows, board.cols, array("i", itertools.chain(*path)))


def swept(task):
    return Store().total_of(plans_for(task, Store(), Watch()), Watch())


@each_kind
def test_the_sweep_counts(has_colours, is_wide):
    counts = set()
    for task, tours in requests(has_colours, is_wide):
        if not task.clues:
            form = loop_of if task.closed else lambda path: min(path, path[::-1])
            assert swept(task) == len(set(map(form, tours)))
            counts.add(swept(task))
    assert len(counts) > 15


@each_kind
@pytest.mark.parametrize("kind", [OrderedListing, UnorderedListing])
def test_the_listing(kind, has_colours, is_wide):
    for task, tours in requests(has_colours, is_wide):
        if task.start and not (task.clues and kind is UnorderedListing):
            listing = task.board.core(kind)(task.goal(), Options("pruned"), None)
            watch, listed = Watch(), []
            while (batch := listing.following(watch, UNLIMITED, 100)) is not None:
                listed += [
                    tuple(Walk(task.board, route, watch.stats())) for route in batch.routes()
                ]
            assert sorted(listed) == sorted(tours)


@pytest.mark.parametrize(
    ("outer", "skip", "loops"), [(4, 1, 6), (5, 2, 0), (10, 2, 30), (10, 3, 24)]
)
def test_the_loops_of_famous_graphs(outer, skip, loops):
    """The cube, Petersen's graph, the dodecahedron and Desargues' graph."""
    assert swept(Task(generalised_petersen(outer, skip), None, None, True, {})) == loops


def cover(task):
    (entry,) = (entry for entry in REGISTRY if entry.name == "cover" and entry.pace)
    return entry.start(task, Options("auto"))


def test_the_matching_finds_a_two_factor_just_if_there_is_one():
    """Without one, it is exhausted before its first decision."""
    chance, answers = random.Random(0), []
    for _ in range(effort(400, 5000)):
        size = chance.randint(8, 26)
        ends = chance.sample(3 * [*range(size)], 3 * size // 2 * 2)
        edges = {tuple(sorted(pair)) for pair in zip(ends[::2], ends[1::2], strict=True)}
        board = Network(size, [edge for edge in edges if edge[0] != edge[1]], chance)
        if min(map(len, board.near.values())) == 3:  # so that no edge is forced
            engine = cover(Task(board, None, None, True, {}))
            answers.append(engine.advance(Watch(), 0) != EXHAUSTED)
            assert answers[-1] == has_perfect_matching(board.near, frozenset(board.near))
    assert sum(answers) > 10


def has_perfect_matching(near, left):
    """In a cubic graph, the other edges are a 2-factor."""
    first = min(left, default=None)
    return not left or any(
        has_perfect_matching(near, left - {first, other}) for other in near[first] if other in left
    )


def test_three_bridges_from_one_vertex_leave_no_two_factor():
    """Sylvester's cubic graph, which has a fractional one."""
    lobe = [(0, 1), (0, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)]
    edges = [(one + first, other + first) for first in (1, 6, 11) for one, other in lobe]
    board = Network(16, [*edges, (0, 1), (0, 6), (0, 11)], random.Random(0))
    assert cover(Task(board, None, None, True, {})).advance(Watch(), 0) == EXHAUSTED


@each_kind
@pytest.mark.parametrize("size", [300, 5000])
def test_a_large_graph_is_solved(size, has_colours, is_wide):
    extra = size * (12 if is_wide else 4 if has_colours else 1)
    board = planted(random.Random(size), size, extra, has_colours, is_wide)
    task = Task(board, None, None, True, {})
    engine = cover(task)
    assert engine.advance(Watch(), UNLIMITED) == FOUND
    assert fits(list(Walk(task.board, engine.route, None)), task)


@pytest.fixture
def as_tables(monkeypatch):
    """Each board becomes a table, whose squares each number their moves in their own way."""

    def graph(board, order=None):
        chance = random.Random(0)
        near = {square: board.moves(square) for square in board.each_square()}
        shuffled = {at: chance.sample(its, len(its)) for at, its in near.items()}
        return network(board.rows, board.cols, shuffled)

    return lambda: monkeypatch.setattr(Shape, "graph", graph)


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "mirror"])
def test_symmetric_tours(as_tables, symmetry):
    sizes = [(3, 10), (3, 14), (5, 5), (5, 6), (6, 6), (6, 7)]
    asked = [{"closed": closed, "symmetry": symmetry} for closed in (False, True)]
    cases = list(itertools.product(sizes, asked))
    on_grids = [kt.count(size, **options) for size, options in cases]
    as_tables()
    for (size, options), count in zip(cases, on_grids, strict=True):
        assert kt.count(size, **options) == count
        if options["closed"]:
            assert sum(1 for _ in kt.tours(size, **options)) == count
        if count:
            tour = check(kt.solve(size, **options), *size, closed=options["closed"])
            assert symmetry in geometry.symmetries(list(tour), *size, (1, 2))
    assert any(on_grids)


def test_plain_dfs_in_lanes(as_tables):
    """Without a tour, the nodes are the same in any order of moves."""
    (on_grid,) = kt.compare(5, "dfs", starts=[(0, 1)])
    as_tables()
    (on_table,) = kt.compare(5, "dfs", starts=[(0, 1)])
    assert on_table.nodes == on_grid.nodes == 1_829_421
