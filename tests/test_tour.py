"""The values: Board, and Tour with its lazy access."""

import copy
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import check, is_jump

import knighttour as kt

TOURS = [
    kt.solve(7),
    kt.solve(kt.Board(6, holes=["a1", "b1"])),
    kt.solve(67, 91, start=(30, 60), end=(50, 4)),
    kt.solve(150, 4, start=(100, 0), end=(40, 3)),
    kt.solve(5, 130, closed=True),
]


def slices(length):
    bound = st.none() | st.integers(-length - 3, length + 3)
    return st.builds(slice, bound, bound, st.sampled_from([None, 1, 2, -1, -7, 300]))


@given(st.sampled_from(TOURS), st.data())
def test_lazy_access_equals_the_arrays(tour, data):
    check(tour, tour.rows, tour.cols, tour.board.holes)
    position = data.draw(st.integers(-len(tour), len(tour) - 1))
    assert tour[position] == tuple(tour.path[position])
    assert tour.index(tour[position]) == position % len(tour) == tour.grid[tour[position]] - 1
    part = data.draw(slices(len(tour)))
    assert np.array_equal(tour[part], tour.path[part])
    rows, cols = data.draw(slices(tour.rows)), data.draw(slices(tour.cols))
    assert np.array_equal(tour.window(rows, cols), tour.grid[rows, cols])


@pytest.mark.parametrize("tour", TOURS, ids=repr)
def test_a_tour_is_an_immutable_sequence(tour):
    assert list(tour) == list(map(tuple, tour.path.tolist())) == list(reversed(tour))[::-1]
    assert {type(number) for number in (*tour.start, *tour.end, *tour[3])} == {int}
    assert tour.end in tour and (-1, 0) not in tour and "nonsense" not in tour
    assert tour.grid.dtype == np.int32 and np.array_equal(tour, tour.path)
    for twin in pickle.loads(pickle.dumps(tour)), copy.deepcopy(tour):
        assert twin == tour and hash(twin) == hash(tour)
        assert (twin.board, twin.stats) == (tour.board, tour.stats)
    for array in tour.grid, tour.path:
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 9
    with pytest.raises(AttributeError):
        tour.rows = 3
    with pytest.raises(IndexError):
        tour[len(tour)]


@pytest.mark.parametrize(
    ("rows", "cols"),
    [
        (46340, 46340),
        (46341, 46341),
        (2**15, 2**16),
        (10**6, 10**6),
        (10**9, 10**9),
        (3, 10**9),
        (10**9, 5),
    ],
)
def test_huge_tours_are_never_built(rows, cols):
    start, end = (rows // 3 & ~1, cols // 2 & ~1), (rows - 1, cols - 1)
    if (sum(end) + rows * cols) % 2 == 0:
        end = (rows - 1, cols - 2)
    tour = pickle.loads(pickle.dumps(kt.solve(rows, cols, start=start, end=end)))
    assert (len(tour), tour.start, tour.end, next(iter(tour))) == (rows * cols, start, end, start)
    assert tour == kt.solve(rows, cols, start=start, end=end)
    chance = random.Random(0)
    for _ in range(500):
        square = chance.randrange(rows), chance.randrange(cols)
        position = tour.index(square)
        assert tour[position] == square and is_jump(square, tour[position - 1 if position else 1])
        assert (abs(np.diff(tour[position : position + 500], axis=0).prod(axis=1)) == 2).all()
    corner = tour.window(slice(-40, None), slice(-40, None))
    assert corner.dtype == (np.int32 if rows * cols < 2**31 else np.int64)
    assert corner.max() == len(tour) and corner.min() > 0
    assert len(repr(tour)) < 120 and len(str(tour)) < 1500 and len(tour._repr_svg_()) < 10**6


def test_arrays_past_memory_are_refused_with_the_way_round():
    tour = kt.solve(10**6)
    for build in lambda: tour.grid, lambda: tour.path, lambda: tour.render("csv"):
        with pytest.raises(kt.InputError, match=r"limit.*save"):
            build()


def test_arrays_filled_by_several_threads():
    for rows, cols in (2200, 2100), (3, 2_200_000):
        tour = check(kt.solve(rows, cols, closed=True), rows, cols, closed=True)
        assert np.array_equal(tour.grid[tuple(tour.path.T)], np.arange(1, len(tour) + 1))


@pytest.mark.slow
def test_dask_computes_chunks_on_worker_processes(tmp_path):
    distributed, zarr = pytest.importorskip("dask.distributed"), pytest.importorskip("zarr")
    tour, huge = kt.solve(300, 200, start=(40, 50)), kt.solve(10**6)
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster):
        assert np.array_equal(tour.to_dask(chunks=(64, 50)).compute(), tour.grid)
        assert np.array_equal(tour.to_dask(chunks=70)[5, ::-3].compute(), tour.grid[5, ::-3])
        part = slice(499_990, 500_010)
        assert np.array_equal(huge.to_dask(10_000)[part, part].compute(), huge.window(part, part))
        tour.to_dask(chunks=100).to_zarr(tmp_path / "tour.zarr")
    assert np.array_equal(zarr.open(tmp_path / "tour.zarr")[:], tour.grid)


@pytest.mark.parametrize("size", ["5x6", "5X6", "5×6", "5 6", " 5 x 6 ", (5, 6)])
def test_spellings_of_a_size(size):
    assert kt.Board(size) == kt.Board(5, 6) == kt.Board(np.int8(5), np.uint64(6))


@pytest.mark.parametrize(
    "square", ["AB3", "ab3", "27,27", "(27, 27)", [27, 27], np.array([27, 27])]
)
def test_spellings_of_a_square(square):
    assert check(kt.solve(30, start=square), 30, 30).start == (27, 27)


def test_numpy_numbers_as_arguments():
    tour = kt.solve(
        np.int16(200),
        closed=np.True_,
        seed=np.uint8(3),
        max_nodes=np.int64(9),
        timeout=np.float32(5),
    )
    assert check(tour, 200, 200, closed=True) == kt.solve(200, closed=True, seed=3)
    assert tour[np.int8(5)] == tour[5]


def test_board():
    mask = np.zeros((3, 4), bool)
    mask[1, 2] = True
    board = kt.Board(3, 4, holes=["c2"], clues={2: "a1"})
    assert board == kt.Board(3, 4, holes=mask, clues={2: (2, 0)}) != kt.Board(3, 4)
    assert (board.holes, board.clues) == ({(1, 2)}, {2: (2, 0)})
    assert board.moves("a3") == [(2, 1)] and board.moves("c2") == []
    assert board.accessibility.tolist() == [[1, 3, 3, 2], [2, 2, 0, 2], [1, 3, 3, 2]]
    assert kt.Board(8).accessibility[1].tolist() == [3, 4, 6, 6, 6, 6, 4, 3]


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        (0, {}, "at least 1"),
        (-3, {}, "at least 1"),
        ("abc", {}, "'abc'"),
        (2.5, {}, "2.5"),
        (True, {}, "True"),
        (None, {}, "None"),
        pytest.param(10**5000, {}, "limit of 1,000,000,000", id="enormous"),
        (8, {"start": (8, 0)}, "off the 8x8 board"),
        (8, {"start": (-1, 0)}, "off the 8x8 board"),
        (8, {"end": "i1"}, "off the 8x8 board"),
        (8, {"start": 5}, "row and a column"),
        (8, {"start": (1.0, 2)}, "row and a column"),
        (8, {"closed": "no"}, "True or False"),
        (8, {"method": "fast"}, "unknown method 'fast'"),
        (8, {"ties": None}, "unknown ties"),
        (8, {"method": "dfs", "seed": 1}, "no seed"),
        (8, {"method": "pruned", "seed": 0}, "no seed"),
        (8, {"max_nodes": 0}, "at least 1"),
        (8, {"timeout": float("nan")}, "positive"),
        (8, {"progress": 3}, "function"),
        (10**5, {"method": "heuristic"}, "limit of 100,000,000"),
        (4000, {"method": "pruned"}, "limit of 10,000,000"),
        (kt.Board(8, holes=["a1"]), {"method": "blocks"}, "full rectangle"),
        (kt.Board(8, holes=["a1"]), {"start": "a1"}, "is a hole"),
        (kt.Board(8, clues={1: "a1"}), {"start": "b1"}, "a clue puts it"),
        (kt.Board(65, clues={5: "a1"}), {}, "limit of 4,096"),
    ],
)
def test_bad_arguments_get_one_line(size, options, words):
    with pytest.raises(kt.InputError) as error:
        kt.solve(size, **options)
    assert words in str(error.value) and "\n" not in str(error.value)
    assert isinstance(error.value, ValueError)


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        (3, {"holes": np.ones((3, 3), bool)}, "every square"),
        (3, {"holes": np.ones((2, 3), bool)}, "shape"),
        (3, {"holes": 7}, "list of squares"),
        (10001, {"holes": np.broadcast_to(True, (10001, 10001))}, "over 1,000,000 holes"),
        (3, {"clues": {10: "a1"}}, "past the last step"),
        (3, {"clues": {1: "a1", 2: "a1"}}, "both on"),
        (3, {"clues": ["a1"]}, "map steps"),
    ],
)
def test_bad_boards(size, options, words):
    with pytest.raises(kt.InputError, match=words):
        kt.Board(size, **options)
