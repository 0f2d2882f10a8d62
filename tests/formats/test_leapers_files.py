"""Another leaper's files carry it; a knight's do not."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest
from effort import effort, slow
from oracle import check, random_puzzle

import knighttour as kt

FORMATS = [
    "grid",
    "steps",
    "moves",
    "csv",
    "json",
    "npy",
    "svg",
    "png",
    "gif",
    "pdf",
    "tikz",
    "html",
]
GIRAFFE = kt.solve(kt.Board(9, 10, leaper="giraffe"), closed=True)


def run(*arguments, input=None):
    line = [sys.executable, "-m", "knighttour", *map(str, arguments)]
    return subprocess.run(line, input=input, capture_output=True, text=True)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("leaper", "holes"), [slow((1, 4), []), ((0, 1), [(4, 4), (4, 5)])])
def test_round_trip(tmp_path, format, leaper, holes):
    tour, file = kt.solve(kt.Board(9, 10, holes=holes, leaper=leaper)), tmp_path / "tour"
    tour.save(file, format)
    board = tour.board if holes and format in ("moves", "csv") else None
    loaded = check(kt.load(file, board), 9, 10, holes, leaper=leaper)
    assert loaded == tour and loaded.board == tour.board
    with pytest.raises(kt.InvalidTourError, match="not a knight's move"):
        kt.load(file, kt.Board(9, 10, holes=holes))


@pytest.mark.parametrize("leaper", [(0, 1), (1, 1), (1, 2), (1, 3), (2, 3), (0, 2)], ids=str)
def test_small_and_odd_boards_come_back(tmp_path, leaper):
    chance, file = random.Random(0), tmp_path / "tour"
    shapes = [
        (p["rows"], p["cols"], p["holes"])
        for p in (random_puzzle(chance, leaper) for _ in range(effort(12, 40)))
    ]
    for rows, cols, holes in shapes + [
        (rows, cols, []) for rows in range(1, 6) for cols in (1, 2, 3, 7)
    ]:
        board = kt.Board(rows, cols, holes=holes, leaper=leaper)
        for tour, _ in zip(kt.tours(board), range(2), strict=False):
            for format in FORMATS[:7]:
                check(tour, rows, cols, holes, leaper=leaper).save(file, format)
                loaded = kt.load(file, board if format in ("moves", "csv") else None)
                assert (loaded, loaded.board) == (tour, board)


@pytest.mark.parametrize("suffix", ["txt", "moves", "csv", "json", "npy", "txt.gz"])
def test_long_files(tmp_path, suffix):
    tour, file = kt.solve(kt.Board(200, leaper="zebra")), tmp_path / f"tour.{suffix}"
    check(tour, 200, 200, leaper=(2, 3)).save(file)
    assert kt.load(file, size=200).board == tour.board and kt.load(file) == tour


@pytest.mark.parametrize("side", [10, slow(100)])
@pytest.mark.parametrize("newline", ["\r", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_remark_outlasts_an_editor(tmp_path, side, newline, encoding):
    tour = check(kt.solve(kt.Board(side, leaper="zebra")), side, side, leaper=(2, 3))
    (tmp_path / "file").write_text(tour.render("csv"), encoding, newline=newline)
    assert kt.load(tmp_path / "file").board == tour.board


def test_versions(tmp_path):
    data = json.loads(GIRAFFE.render("json"))
    assert (data["format"], data["leaper"]) == (2, [1, 4])
    assert "knighttour-path:2:" in GIRAFFE.render("svg")
    for format in "grid", "moves", "csv", "json", "svg":
        assert "leaper" not in kt.solve(kt.Board(5, leaper="knight")).render(format)
    damaged = {
        "newer": GIRAFFE.render("grid").replace("format 2", "format 4"),
        "no leaper": GIRAFFE.render("svg").replace("leaper:1,4;", ""),
        "several leapers": GIRAFFE.render("grid") + GIRAFFE.render("grid").replace("1,4", "2,3"),
    }
    for words, text in damaged.items():
        (tmp_path / "file").write_text(text)
        with pytest.raises(kt.InputError, match=words):
            list(kt.load_all(tmp_path / "file"))


def test_numpy_still_reads_them(tmp_path):
    for name, read in ("tour.npy", np.load), ("tour.txt", np.loadtxt):
        GIRAFFE.save(tmp_path / name)
        assert (read(tmp_path / name) == GIRAFFE.grid).all()


@pytest.mark.parametrize("format", ["grid", "moves", "csv"])
def test_a_pipe_gets_the_bare_text_and_needs_the_leaper(format):
    text = run("list", "9x10", "--leaper", "1,4", "--closed", "--format", format).stdout
    assert "#" not in text
    verdicts = run("verify", "-", "--leaper", "giraffe", input=text).stdout.splitlines()
    assert len(verdicts) == 8 and all("valid: a closed giraffe's tour" in v for v in verdicts)
    unnamed = run("verify", "-", input=run("9x10", "--leaper", "1,4", "--format", format).stdout)
    assert unnamed.returncode == 2 and "say --leaper giraffe" in unnamed.stderr


def test_a_puzzle_file_names_its_leaper(tmp_path):
    file = tmp_path / "puzzle.txt"
    assert run("puzzle", 10, "--leaper", "zebra", "-o", file).returncode == 0
    assert run("count", "--board", file).stdout == "1\n"
    assert "file is for a zebra" in run("--board", file, "--leaper", "giraffe").stderr


def test_describe():
    text = run(6, "--symmetry", "quarter-turn").stdout
    tour = check(kt.verify(np.loadtxt(text.splitlines(), int)), 6, 6, closed=True)
    line = run("verify", "-", "--describe", input=text).stdout
    assert line.endswith(
        f"{tour.crossings}; turns: {tour.turns}; symmetries: half-turn, quarter-turn; magic: no\n"
    )
    data = json.loads(run("verify", "-", "--describe", "--format", "json", input=text).stdout)
    measures = [data[name] for name in ("crossings", "turns", "symmetries", "magic")]
    assert measures == [tour.crossings, tour.turns, ["half-turn", "quarter-turn"], False]
    assert run("count", 6, "--closed", "--distinct", "--symmetry", "half-turn").stdout == "22\n"


@pytest.mark.parametrize("leaper", [(0, 1), (3, 4)])
def test_a_window_shows_every_move_that_passes_through(leaper):
    from matplotlib.figure import Figure

    tour = check(kt.solve(kt.Board(14, leaper=leaper)), 14, 14, leaper=leaper)
    path = tour.path.astype(float)
    points = path[:-1, None] + np.linspace(0, 1, 97)[:, None] * np.diff(path, axis=0)[:, None]
    passing = ((points > 5.51) & (points < 7.49)).all(axis=2).any(axis=1).sum()
    svg = tour.render("svg", window=(slice(6, 8), slice(6, 8)), numbers=False)
    lines = [
        line.split('"')[1].split() for line in svg.splitlines() if line.startswith("<polyline")
    ]
    assert sum(len(line) - 1 for line in lines if len(line) != 5 or line[0] != line[-1]) == passing
    assert tour.plot(Figure().subplots()).get_xlim()[1] > 13
