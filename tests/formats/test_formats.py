"""What we write, and that it reads back."""

import csv
import io
import json
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from effort import effort, slow
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracle import check, random_puzzle
from PIL import Image

import knighttour as kt

FORMATS = ["grid", "steps", "moves", "csv", "json", "npy", "svg", "png", "gif", "html"]


def test_small_texts():
    tour = check(kt.solve(3, 4, method="dfs"), 3, 4)
    assert tour.render("grid") == " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n" == f"{tour}\n"
    assert tour.render("moves") == "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\n"
    assert tour.render("csv").startswith("step,row,col\n1,0,0\n2,1,2\n")
    frames = tour.render("steps").split("\n\n")
    assert frames[1] == "  0 1 2 3\n0 * O O O\n1 O O * O\n2 O O O O" and len(frames) == 13


@pytest.mark.parametrize(
    "size", [(1, 1), (3, 4), (100, 100), (3, 70_000), effort((370, 373), (700, 703))]
)
def test_other_programs_read_our_files(size):
    tour = check(kt.solve(*size), *size)
    assert np.array_equal(np.loadtxt(io.StringIO(tour.render("grid")), ndmin=2), tour.grid)
    saved = np.load(io.BytesIO(tour.render("npy")))
    assert np.array_equal(saved, tour.grid) and saved.dtype == tour.grid.dtype
    records = list(csv.reader(io.StringIO(tour.render("csv"))))[1:]
    assert records == [[str(n), str(r), str(c)] for n, (r, c) in enumerate(tour, 1)]
    assert json.loads(tour.render("json")) == {
        "format": 1,
        "rows": size[0],
        "cols": size[1],
        "closed": tour.closed,
        "holes": [],
        "path": tour.path.tolist(),
        "stats": tour.stats._asdict(),
    }
    names = tour.render("moves").split()
    assert all(tour.index(names[n]) == n for n in range(0, len(tour), 97))


def test_holes_in_files():
    tour = check(kt.solve(kt.Board(3, holes=["b2"])), 3, 3, [(1, 1)])
    assert tour.render("grid").split()[4] == "#"
    assert np.load(io.BytesIO(tour.render("npy")))[1, 1] == 0
    assert json.loads(tour.render("json"))["holes"] == [[1, 1]]


@st.composite
def tours(draw):
    try:
        if draw(st.booleans()):
            rows, cols = draw(st.integers(1, 12)), draw(st.integers(1, 30))
            return check(kt.solve(rows, cols, seed=draw(st.integers(0, 99))), rows, cols)
        puzzle = random_puzzle(draw(st.randoms(use_true_random=True)))
        shape = puzzle["rows"], puzzle["cols"]
        return check(kt.solve(kt.Board(*shape, holes=puzzle["holes"])), *shape, puzzle["holes"])
    except kt.NoTourError:
        assume(False)


@pytest.mark.parametrize("format", FORMATS)
def test_round_trip(tmp_path, format):
    @settings(max_examples=effort(4, 12) if format in ("png", "gif") else effort(20, 250))
    @given(tours())
    def round_trip(tour):
        tour.save(tmp_path / "tour", format)
        # These two formats do not show the holes.
        board = tour.board if format in ("moves", "csv") and tour.board.holes else None
        loaded = kt.load(tmp_path / "tour", board)
        assert loaded == tour and loaded.board == tour.board
        assert format != "json" or loaded.stats == tour.stats

    round_trip()


@pytest.mark.parametrize(
    "suffix", ["txt", "csv", "json", "npy", "moves", "svg", "png", "gif", "html"]
)
@pytest.mark.parametrize("size", [(150, 201), (3, 2000), (2000, 3), (2000, 4)])
def test_round_trip_of_large_boards(tmp_path, suffix, size):
    tour = check(kt.solve(*size), *size)
    tour.save(tmp_path / f"tour.{suffix}")
    assert kt.load(tmp_path / f"tour.{suffix}") == tour


def test_a_file_of_format_1_still_opens(tmp_path):
    (tmp_path / "old.json").write_text(
        '{"format": 1, "rows": 3, "cols": 3, "closed": true, "holes": [[1, 1]], "path": '
        "[[0,0],[1,2],[2,0],[0,1],[2,2],[1,0],[0,2],[2,1]], "
        '"stats": {"method": "cover", "nodes": 8, "backtracks": 0, "seconds": 0.5}}'
    )
    tour = check(kt.load(tmp_path / "old.json"), 3, 3, [(1, 1)], closed=True)
    assert tour.stats == ("cover", 8, 0, 0.5)


def test_the_svg_numbers_each_square():
    picture = ET.fromstring(kt.solve(5).render("svg"))
    texts = [text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")]
    assert texts == [*"54321abcde", *map(str, range(1, 26))]


@pytest.mark.parametrize(
    "size", [(8, 8), slow((128, 128)), (1000, 1000), (10**6, 10**6), (3, 10**9)]
)
def test_pictures_are_bounded(size):
    tour = kt.solve(*size)
    picture = Image.open(io.BytesIO(tour.render("png")))
    assert 16 <= min(picture.size) <= max(picture.size) <= 1600
    assert len(picture.convert("RGB").getcolors(10**6)) > 20
    data = tour.render("gif")
    assert 1 < Image.open(io.BytesIO(data)).n_frames <= 100 and len(data) < 3 * 10**6


@pytest.mark.parametrize("format", ["png", "gif"])
@pytest.mark.parametrize("size", [(3, 10), (8, 8), (25, 25)])
def test_squares_keep_their_colours(format, size):
    picture = Image.open(io.BytesIO(kt.solve(*size).render(format))).convert("RGB")
    commonest = [colour for _, colour in sorted(picture.getcolors(10**6))[-3:]]
    assert {(0xF6, 0xF3, 0xEC), (0xE2, 0xDC, 0xCD)} < set(commonest)


def test_formats_with_limits(tmp_path):
    for format in "steps", "html":
        with pytest.raises(kt.InputError, match="limit"):
            kt.solve(2000).render(format)
    with pytest.raises(kt.InputError, match="free disk"):
        kt.solve(10**8).save(tmp_path / "tour.npy")
    with pytest.raises(kt.InputError, match="suffix"):
        kt.solve(5).save(tmp_path / "tour.docx")
    assert not list(tmp_path.iterdir())
