"""verify and load: the right reading, the first wrong step, or a clear refusal."""

import contextlib
import io

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import check, is_jump
from spellings import SPELLINGS, rows

import knighttour as kt
from knighttour._board import shape_of
from knighttour._io.read.tour_file import read_tours
from knighttour._tour import tour_of

TOUR = kt.solve(6, 8, start=(2, 3), seed=1)
GRID, PATH = TOUR.grid.tolist(), list(TOUR)


def read(text, size=None, mark=None):
    data = io.BytesIO(text.encode() if isinstance(text, str) else text)
    (verdict,) = read_tours(data, size and shape_of(size), mark)
    if isinstance(verdict.outcome, Exception):
        raise verdict.outcome
    return tour_of(verdict.outcome)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize("name", SPELLINGS)
@pytest.mark.parametrize("size", [(6, 8), (5, 5), (4, 3), (3, 4), (12, 12)])
def test_spellings(name, size):
    tour = check(kt.solve(*size, seed=2), *size)
    assert read(SPELLINGS[name](tour.grid.tolist(), list(tour))) == tour


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_swap_is_found_in_every_spelling(name):
    path, grid = list(PATH), np.array(GRID)
    path[19], path[30] = path[30], path[19]
    grid[path[19]], grid[path[30]] = 20, 31
    assert not is_jump(path[18], path[19])
    with pytest.raises(kt.InvalidTourError, match="not a knight's move") as error:
        read(SPELLINGS[name](grid.tolist(), path))
    assert error.value.step == 20


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings(encoding, newline):
    assert read(("Rösselsprung\n" + rows(GRID)).replace("\n", newline).encode(encoding)) == TOUR


def test_large_tables_take_the_same_meaning():
    tour = check(kt.solve(60, 50), 60, 50)
    labelled = "\n".join(f"{n} " + " ".join(map(str, row)) for n, row in enumerate(tour.grid))
    pairs = "\n".join(f"{row + 1},{col + 1}" for row, col in tour)
    for text in labelled, pairs, tour.render("grid").replace("\n", "\r\n"):
        assert read(text) == tour


def test_flat_lists_need_a_size():
    indices = [row * 8 + col for row, col in PATH]
    wrapped = "\n".join(" ".join(map(str, indices[n : n + 10])) for n in range(0, 48, 10))
    for text in str(indices), str([n + 1 for n in indices]), str(TOUR.grid.ravel().tolist()):
        assert read(text, "6x8") == TOUR
        with pytest.raises(kt.InputError, match="--size"):
            read(text)
    assert read(wrapped, "6x8") == TOUR


def test_a_loop_may_repeat_its_start():
    tour = check(kt.solve(6, closed=True), 6, 6, closed=True)
    assert kt.verify([*tour, tour.start]) == tour


@pytest.mark.parametrize("mark", ["0", "-", ".", "-1", "x", "*"])
@pytest.mark.parametrize("reached", [30, 47])
def test_a_stuck_run_is_no_tour_with_holes(mark, reached):
    assert not is_jump(PATH[0], PATH[-1])  # or else a lone 0 would make a tour from 0
    text = rows([[step if step <= reached else mark for step in row] for row in GRID])
    with pytest.raises(kt.InvalidTourError, match=r"stops early.*--hole-mark") as error:
        read(text)
    assert error.value.step == reached + 1
    assert list(read(text, mark=mark)) == PATH[:reached]


def test_zeros_in_someone_elses_npy_are_unvisited():
    with pytest.raises(kt.InvalidTourError, match="stops early"):
        read(npy(np.where(TOUR.grid > 40, 0, TOUR.grid)))
    assert read(npy(np.asfortranarray(TOUR.grid, ">f8"))) == read(npy(TOUR.path)) == TOUR


@pytest.mark.parametrize(
    ("values", "board", "step", "words"),
    [
        ([(0, 0), (1, 1)], 5, 2, "from a5 (row 0, col 0) to b4 (row 1, col 1), is not a knight's"),
        ([(0, 0), (1, 2), (0, 0)], 5, 3, "visited twice, first at step 1"),
        ([(0, 0), (-1, 2)], 5, 2, "off the board"),
        ([(0, 0), (1, 2), (10**15, 1)], None, 3, "off the board"),
        (["a1", "b3"], 5, 3, "stops early, on b3"),
        (["a1", "b3"], kt.Board(5, holes=["b3"]), 2, "hole"),
        (np.where(TOUR.grid == 9, 5, TOUR.grid), None, 5, "stands twice"),
        (np.where(TOUR.grid == 9, 99, TOUR.grid), None, 9, "is missing"),
        (TOUR, kt.Board(6, 8, clues={7: PATH[8]}), 7, "its clue"),
        (TOUR, 8, 49, "stops early"),
    ],
)
def test_the_first_wrong_step(values, board, step, words):
    with pytest.raises(kt.InvalidTourError) as error:
        kt.verify(values, board)
    assert error.value.step == step and words in str(error.value)


def test_verify_takes_any_kind_of_value():
    names = TOUR.render("moves").split()
    for values in TOUR, PATH, iter(PATH), GRID, TOUR.grid - 1, TOUR.grid.astype("u1"), names:
        assert check(kt.verify(values), 6, 8) == TOUR
    holed = kt.solve(kt.Board(8, holes=["d4", "e4"]))
    assert kt.verify(holed.grid, holed.board) == holed
    assert kt.verify(kt.solve(3000).grid) == kt.solve(3000)


@given(st.integers(0, 47), st.integers(0, 47))
def test_verify_agrees_with_the_checker(one, other):
    path = list(PATH)
    path[one], path[other] = path[other], path[one]
    wrong = [step for step in range(2, 49) if not is_jump(path[step - 2], path[step - 1])]
    try:
        kt.verify(path)
    except kt.InvalidTourError as error:
        assert error.step == wrong[0]
    else:
        assert not wrong


@pytest.mark.parametrize(
    "values", [5, None, [], [1, 2, 3], [[1, 2], [3]], [[0.5, 1]], [["a", "b"]]]
)
def test_values_that_are_no_tour_at_all(values):
    with pytest.raises(kt.InputError):
        kt.verify(values)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "empty"),
        ("no tour was found", "no table"),
        (b"\x7fELF\1\0\0\0\2", "not text"),
        ('{"format": 4, "path": []}', "newer"),
        ('{"format": 1, "rows": 5}', "path"),
        ('{"path": [[0, 0]', "JSON"),
        ("[" * 100_000, "nested"),
        ('{"path": ' + "[" * 5000 + "]" * 5000 + "}", "nested"),
        (npy(np.array([{}], object)), "pickles are never read"),
        (npy(TOUR.grid)[:-8], "cut short"),
        (rows(GRID[:2]) + rows([GRID[2][1:]]) + rows(GRID[3:]), "line 3 has 7 cells"),
        (b"x" * (65 * 10**6), "limit"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_refusals(data, words):
    with pytest.raises(kt.InputError, match=words):
        read(data)


def test_a_table_of_empty_cells():
    with pytest.raises(kt.InputError, match="the grid is 1x1"):
        read("||", "3x4", "")


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with open(tmp_path / "sparse", "wb") as file:
        file.truncate(2 * 10**9)
    with pytest.raises(kt.InputError, match="limit"):
        kt.load(tmp_path / "sparse")


SAMPLES = [spell(GRID, PATH).encode() for spell in SPELLINGS.values()]
SAMPLES += [TOUR.render(name).encode() for name in ("json", "steps")] + [TOUR.render("npy")]


@settings(max_examples=effort(300, 1500))
@given(st.sampled_from(SAMPLES), st.integers(0, 400), st.integers(0, 30), st.binary(max_size=6))
def test_damaged_files_raise_only_our_errors(sample, place, cut, patch):
    data = sample[:place] + patch + sample[place + cut :]
    for verdict in read_tours(io.BytesIO(data), None, None):
        if not isinstance(verdict.outcome, kt.KnightTourError):
            tour = tour_of(verdict.outcome)
            check(tour, tour.rows, tour.cols, tour.board.holes)
    with contextlib.suppress(kt.InputError):
        kt.Board.parse(data.decode("latin-1"))
