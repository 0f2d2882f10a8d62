"""Files of paths that skip squares."""

import io
import json
import random

import numpy as np
import pytest
from effort import effort
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import check_path, squares_of
from PIL import Image
from shapes import floor_plan

import knighttour as kt

TEXTS = ["grid", "steps", "moves", "csv"]
FORMATS = [*TEXTS, "json", "npy", "svg", "png", "gif", "pdf", "tikz", "html"]
HOLES = [(0, 1), (2, 2), (4, 3)]
PATH = check_path(kt.solve(kt.Board(5, 6, holes=HOLES), closed=True, longest=True), 5, 6, HOLES)


def assert_same(back, path):
    assert (back, back.board, back.closed) == (path, path.board, path.closed)
    assert back.skipped.tolist() == path.skipped.tolist()


@settings(max_examples=effort(150, 3000))
@given(
    st.integers(0, 10**6),
    st.sampled_from([(1, 2), (1, 2), (0, 1), (1, 3), (2, 3)]),
    st.sampled_from([*FORMATS[:7], *FORMATS[:7], *FORMATS]),
)
def test_every_format_reads_back(tmp_path_factory, seed, leaper, format):
    chance, file = random.Random(seed), tmp_path_factory.getbasetemp() / "path"
    rows, cols = chance.randint(1, 7), chance.randint(2, 7)
    start, *squares = chance.sample(squares_of(rows, cols), rows * cols)
    holes = squares[: int(len(squares) * chance.choice([0, 0.2, 0.7]))]
    path = kt.solve(kt.Board(rows, cols, holes=holes, leaper=leaper), start=start, longest=True)
    if len(check_path(path, rows, cols, holes, start, leaper=leaper).skipped):
        path.save(file, format)
        assert_same(kt.load(file), path)
        assert_same(kt.load(file, path.board), path)
        assert_same(kt.load(file, size=(rows, cols)), path)
        if format in TEXTS:
            file.write_text(path.render(format).replace("\n", " \n"), "utf-16", newline="\r\n")
            assert_same(kt.load(file), path)


@pytest.mark.parametrize("format", ["grid", "moves", "csv", "json", "npy", "png", "html"])
def test_a_large_one_reads_back(tmp_path, format):
    path = kt.solve(kt.Board(400, holes=~floor_plan(400, 1, 9)), longest=True)
    path.save(tmp_path / "path.gz", format)
    assert_same(kt.load(tmp_path / "path.gz"), path)


def test_they_have_version_3_but_a_whole_tour_has_not():
    data = json.loads(PATH.render("json"))
    assert (data["format"], data["skips"], data["bound"]) == (3, True, len(PATH))
    assert PATH.render("csv").startswith(
        "# knighttour format 3: skips squares | size 5x6 | runs 1 1 12 1 12 1 2\n"
    )
    assert "knighttour-path:3:" in PATH.render("svg")
    assert (np.load(io.BytesIO(PATH.render("npy"))) == PATH.grid).all()
    assert kt.solve(6, longest=True).render("grid") == kt.solve(6).render("grid")


@pytest.mark.parametrize(
    ("format", "old", "new", "words"),
    [
        ("csv", "1 12 1 2", "1 12", "do not fit its board"),
        ("csv", "size 5x6", "size 5x6 | spin 2", "upgrade"),
        ("json", '"skips": true', '"skips": 0', "upgrade"),
        ("svg", "runs:", "run:", "damaged"),
        ("grid", " 7", " .", "step 7 is missing"),
        ("grid", " .", " 9", "step 9 stands twice"),
    ],
)
def test_damage_is_named(tmp_path, format, old, new, words):
    (tmp_path / "path").write_text(PATH.render(format).replace(old, new))
    with pytest.raises(kt.KnightTourError, match=words):
        kt.load(tmp_path / "path")


def test_other_paths_need_the_flag(tmp_path):
    (tmp_path / "path").write_text(str(PATH))
    for read, given_path in (
        (kt.load, tmp_path / "path"),
        (kt.verify, PATH.path),
        (kt.verify, PATH.grid),
    ):
        with pytest.raises(kt.InvalidTourError, match="stops early"):
            read(given_path, PATH.board)
        assert_same(back := read(given_path, PATH.board, partial=True), PATH)
        assert back.bound is back.optimal is None
    assert_same(kt.verify(PATH), PATH)
    assert_same(kt.verify([*PATH, PATH[0]], PATH.board, partial=True), PATH)
    with pytest.raises(kt.InvalidTourError, match=r"step 3.* visited twice"):
        kt.verify(["a1", "b3", "a1"], 8, partial=True)


@pytest.mark.parametrize("black_and_white", [False, True])
@pytest.mark.parametrize("size", [9, 151])
def test_pictures_tell_skipped_squares_from_holes(size, black_and_white):
    board = kt.Board(size, holes=[(3, 4), (4, 3)])
    path = kt.solve(board, closed=True, longest=True)
    image = Image.open(io.BytesIO(path.render("png", black_and_white=black_and_white)))
    margin = 32 if size == 9 else 0
    cell = (image.width - 2 * margin) / size

    def colour(square):
        return image.convert("RGB").getpixel([margin + (n + 0.5) * cell for n in square[::-1]])

    for square in path.skipped.tolist():
        if black_and_white and size == 9:  # a black cross on white
            assert colour((square[0], square[1] + 0.42)) != colour((3, 4.42)) == colour(square)
        else:
            assert colour(square) == ((255,) * 3 if black_and_white else (0, 0xA8, 0x78))
