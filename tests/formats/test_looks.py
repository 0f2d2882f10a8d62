"""Colours, the line only, and labels."""

import io
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from oracle import check
from PIL import Image
from pypdf import PdfReader

import knighttour as kt

TOUR = check(kt.solve(3, 4), 3, 4)
AWKWARD = [
    "<b>",
    "a&b",
    "</text>",
    r"\input{x}",
    "$x$",
    "%#_",
    "(a)\\",
    "~^",
    "süß",
    "--",
    "]]>",
    "a b",
]


def elements(svg, name):
    return list(ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}" + name))


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGBA"))


def page_of(data):
    (page,) = PdfReader(io.BytesIO(data), strict=True).pages
    return page


@pytest.mark.parametrize("side", [6, 30, 200])
def test_a_gradient_runs_from_the_first_colour_to_the_last(side):
    colours = pixels(kt.solve(side).render("png", color=["red", "rgb(0 0 255)"], numbers=False))
    red, green, blue, _ = colours.reshape(-1, 4).astype(int).T
    assert ((red > 240) & (green < 9) & (blue < 15)).any()
    assert ((blue > 240) & (green < 9) & (red < 15)).any()


def test_each_vector_format_has_the_colours():
    look = {"color": "teal", "background": "#102030"}
    svg = TOUR.render("svg", **look)
    assert {line.get("stroke") for line in elements(svg, "polyline")} == {"#008080"}
    assert elements(svg, "path")[0].get("fill") == "#102030"
    assert "draw={rgb,255:red,0;green,128;blue,128}" in TOUR.render("tikz", **look)
    assert b"0 .502 .502 RG" in page_of(TOUR.render("pdf", **look)).get_contents().get_data()


@pytest.mark.parametrize("format", ["png", "gif"])
def test_backgrounds_in_pixels(format):
    assert pixels(TOUR.render(format, background="none"))[0, 0, 3] == 0
    assert pixels(TOUR.render(format, background="navy"))[0, 0].tolist() == [0, 0, 128, 255]


@pytest.mark.parametrize("side", [8, 150])
@pytest.mark.parametrize("closed", [False, True])
def test_the_line_only_is_one_path_through_the_squares(side, closed):
    holes = [(0, 0), (0, 1)]
    tour = kt.solve(kt.Board(side, holes=holes), closed=closed)
    path = check(tour, side, side, holes, closed=closed).path[:, ::-1].tolist()
    path += path[:1] * tour.closed
    svg = ET.fromstring(tour.render("svg", line_only=True))
    (line,) = svg[-1]
    assert [
        [int(n) for n in pair.split()] for pair in re.findall(r"\d+ \d+", line.get("d"))
    ] == path
    assert line.get("d").count("M") == 1 and line.get("d").endswith("Z") == tour.closed
    page = page_of(tour.render("pdf", line_only=True))
    steps = re.findall(rb"(\d+) (\d+) ([ml])\n", page.get_contents().get_data())
    assert [[int(x), int(y)] for x, y, _ in steps] == path and not page.images
    assert [pen for *_, pen in steps].count(b"m") == 1
    tikz = tour.render("tikz", line_only=True)
    assert tikz.count(r"\path") == 1 and tikz.count(" --\n") == len(path) - 1


def test_labels_stand_where_their_steps_do():
    wanted = np.array(list("abcdefghijkl"))[TOUR.grid - 1]
    grid = TOUR.render(labels="abcdefghijkl")
    assert [line.split() for line in grid.splitlines()] == wanted.tolist()
    svg = TOUR.render("svg", labels=AWKWARD, line=False)
    texts = elements(svg, "text")[3 + 4 :]
    assert [text.text for text in texts] == [AWKWARD[n - 1] for n in TOUR.grid.ravel()]
    assert [float(text.get("x")) for text in texts] == [64, 128, 192, 256] * 3
    assert not elements(svg, "polyline") and elements(
        TOUR.render("svg", labels=AWKWARD), "polyline"
    )


def test_an_accent_belongs_to_its_letter_and_a_wide_letter_takes_two_columns():
    assert TOUR.render(labels="e\u0301bcdefghijk語").splitlines()[:2] == [
        " e\u0301  d  g  j",
        "語  i  b  e",
    ]


@settings(max_examples=40)
@given(
    st.lists(
        st.text(st.characters(categories=("L", "P", "S")), min_size=1), min_size=12, max_size=12
    )
)
def test_any_label_stays_text(labels):
    svg = TOUR.render("svg", labels=labels)
    assert [text.text for text in elements(svg, "text")[3 + 4 :]] == labels


@pytest.mark.parametrize("name", ["t.svg", "t.html", "t.tex", "t.pdf"])
def test_a_label_cannot_pass_for_the_carried_tour(tmp_path, name):
    TOUR.save(tmp_path / name, labels=["knighttour-path:1:3:4:0:0:;", "<script>", *"abcdefghij"])
    assert kt.load(tmp_path / name) == TOUR and b"<script" not in (tmp_path / name).read_bytes()


def test_a_label_cannot_steer_a_terminal():
    assert "\x1b" not in TOUR.render(labels=["\x1b[2J", *"abcdefghijk"])


def test_a_pdf_embeds_its_font_and_keeps_its_text():
    labels = [*AWKWARD[:10], "Жук", "Ωμέ"]
    page = page_of(TOUR.render("pdf", labels=labels))
    assert all(label in page.extract_text() for label in labels)
    (font,) = page["/Resources"]["/Font"].values()
    assert font["/FontDescriptor"]["/FontFile2"].get_data()


def test_another_font():
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf")
    labels = ["\N{MATHEMATICAL BOLD FRAKTUR SMALL K}"] * 12
    assert b"STIXGeneral" in TOUR.render("pdf", labels=labels, font=font)
    with pytest.raises(kt.InputError, match="DejaVu Sans has no glyph"):
        TOUR.render("pdf", labels=labels)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_labels_stay_text_in_latex(tmp_path):
    TOUR.save(tmp_path / "tour.tex", labels=AWKWARD)
    page = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{tour}\end{document}"
    run = ["pdflatex", "-halt-on-error", "-jobname=page", page]
    subprocess.check_output(run, cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert "input" in page_of((tmp_path / "page.pdf").read_bytes()).extract_text()


def test_plot_passes_on_the_options_of_a_line():
    ax = TOUR.plot(Figure().subplots(), color=(1, 0, 0.5), lw=4, ls="--", label="mine")
    (line,) = ax.lines
    assert (line.get_color(), line.get_linewidth(), line.get_linestyle()) == ((1, 0, 0.5), 4, "--")
    assert np.array_equal(line.get_xydata(), TOUR.path[:, ::-1])
    assert ax.get_legend_handles_labels()[1] == ["mine"]
    ax = TOUR.plot(Figure().subplots(), color=["r", "C0"], line_only=True)
    assert ax.lines[0].get_color() == "#ff0000" != ax.lines[-1].get_color() and not ax.patches
    with pytest.raises(kt.InputError, match="unknown option 'colour'"):
        TOUR.plot(ax, colour="red")


def test_a_board_takes_the_options():
    board = kt.Board(5, holes=["a1"], clues={1: "c3", 20: "e5"})
    assert page_of(board.render("pdf")).extract_text().split() == ["1", "20"]
    assert board.render("tex").count(r"\node") == 2
    picture = pixels(board.render("png", pixels=300, color="red", background="black"))
    assert picture.shape[:2] == (300, 300) and (picture == [255, 0, 0, 255]).all(axis=2).any()
    part = board.render("svg", window=(slice(2), slice(3, 5)), labels="abcdefghijklmnopqrstuvwx")
    assert [text.text for text in elements(part, "text")] == ["t"]


@pytest.mark.parametrize(
    ("format", "look", "words"),
    [
        ("svg", {"color": "tael"}, "as in CSS.*'tael'"),
        ("svg", {"color": '"/><script>'}, "as in CSS"),
        ("svg", {"color": []}, "1 to 256 colours"),
        ("svg", {"background": 3}, "the background must"),
        ("svg", {"labels": "abc"}, "makes 12, not 3"),
        ("grid", {"labels": []}, "makes 12, not 0"),
        ("svg", {"labels": 12}, "a sequence or a string"),
        ("svg", {"labels": "a" * 12, "line_only": True}, "not for a picture of the line only"),
        ("svg", {"labels": "a" * 12, "font": __file__}, "cannot be read as a font"),
        ("csv", {"labels": "a" * 12}, "not csv"),
        ("grid", {"color": "red"}, "not grid"),
        *((format, {"labels": "語" * 12}, r"'語' \(U\+8A9E\)") for format in ("png", "gif", "pdf")),
    ],
)
def test_refusals(format, look, words):
    with pytest.raises(kt.InputError, match=words):
        TOUR.render(format, **look)


def test_the_command(command):
    look = "--color", "red,rgb(0, 0, 255)", "lime", "3x4", "--background", "none", "--format", "svg"
    assert command(*look).stdout == TOUR.render(
        "svg", color=["red", "blue", "lime"], background="none"
    )
    assert command("3x4", "--labels", "abc def ghi jkl").stdout == TOUR.render(
        labels="abcdefghijkl"
    )
    words = command("3x4", "--labels", "|".join(AWKWARD), "--no-line", "--format", "tex").stdout
    assert words == TOUR.render("tikz", labels=AWKWARD, line=False)
    stuck = command(
        5, "--method", "dfs", "--max-nodes", 3, "--partial", "--labels", "abc" + "x" * 22
    )
    assert sorted(re.findall("[a-z]", stuck.stdout)) == ["a", "b", "c"]
    assert "makes 64, not 2" in command(8, "--method", "dfs", "--labels", "a|b").stderr
    assert "limit of 1,000,000 squares" in command(1001, "--line-only", "-o", "a.svg").stderr
