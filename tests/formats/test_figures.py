"""Pictures for print: formats, looks and windows."""

import io
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from matplotlib.figure import Figure
from oracle import check
from PIL import Image

import knighttour as kt

PUZZLE = kt.Board(6, holes=["a1", "b1"], clues={5: "c3"})


def elements(svg, name):
    return list(ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}" + name))


@pytest.mark.parametrize("name", ["tour.pdf", "tour.tex", "tour.svg", "tour.png", "tour.gif"])
@pytest.mark.parametrize("look", [{}, {"black_and_white": True, "numbers": False, "pixels": 200}])
def test_every_picture_carries_its_tour(tmp_path, name, look):
    tour = check(kt.solve(PUZZLE), 6, 6, [(5, 0), (5, 1)])
    tour.save(tmp_path / name, **look)
    assert list(kt.load(tmp_path / name)) == list(tour)


@pytest.mark.parametrize("size", [(8, 8), (5, 30), (200, 200)])
def test_the_index_of_a_pdf_points_at_its_objects(size):
    data = kt.solve(*size).render("pdf")
    assert data[int(data.split()[-2]) :].startswith(b"xref")
    offsets = re.findall(rb"(\d{10}) 00000 n", data)
    assert len(offsets) == len(re.findall(rb"(?m)^\d+ 0 obj", data)) > 4
    for number, offset in enumerate(offsets, 1):
        assert data[int(offset) :].startswith(b"%d 0 obj" % number)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_tikz_compiles(tmp_path):
    kt.solve(8, closed=True).save(tmp_path / "tour.tex")
    page = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{tour}\end{document}"
    run = ["pdflatex", "-halt-on-error", "-jobname=page", page]
    log = subprocess.check_output(run, cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert b"(1 page" in log and b"Overfull" not in log


@pytest.mark.parametrize("side", [8, 40, 300])
def test_black_and_white_at_a_chosen_size(side):
    data = kt.solve(side).render("png", black_and_white=True, pixels=600)
    pixels = np.array(Image.open(io.BytesIO(data)).convert("RGB"))
    assert pixels.shape == (600, 600, 3) and (pixels == pixels[..., :1]).all()
    assert pixels.min() < 100 and pixels.max() > 200


def test_a_window_shows_its_own_steps_and_keeps_within_its_frame():
    tour, window = kt.solve(10**6), (slice(500, 506), slice(-9, None))
    svg = tour.render("svg", window=window)
    numbers = [text.text for text in elements(svg, "text")][6 + 9 :]
    assert sorted(map(int, numbers)) == sorted(tour.window(*window).ravel().tolist())
    points = [n for line in elements(svg, "polyline") for n in line.get("points").split()]
    xs, ys = np.array([point.split(",") for point in points], float).T
    assert (xs.min(), ys.min(), ys.max()) == (32, 32, 32 + 6 * 64) and xs.max() < 32 + 9 * 64
    assert len(elements(tour.render("svg", window=window, numbers=False), "text")) == 6 + 9


def test_plot_puts_squares_at_their_coordinates():
    tour, ax = check(kt.solve(5, 6, start=(2, 3)), 5, 6), Figure().subplots()
    assert tour.plot(ax, numbers=False, black_and_white=True) is ax
    paths = [patch.get_path().vertices for patch in ax.patches]
    assert any(p.shape == (30, 2) and np.allclose(p, tour.path[:, ::-1]) for p in paths)
    assert len(kt.solve(300).plot(Figure().subplots()).images) == 1


@pytest.mark.parametrize(
    ("format", "look", "words"),
    [
        ("csv", {"numbers": False}, "not csv"),
        ("json", {"window": (slice(2), slice(2))}, "a window needs"),
        ("png", {"pixels": 10**6}, "pixels must be"),
        ("png", {"window": (slice(0), slice(2))}, "must hold a square"),
        ("png", {"window": 3}, "two slices"),
        ("tikz", {}, "64 squares a side"),
    ],
)
def test_refusals(format, look, words):
    with pytest.raises(kt.InputError, match=words):
        kt.solve(70).render(format, **look)
