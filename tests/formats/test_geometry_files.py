"""Files of wrapped boards, boxes and pieces with several leaps."""

import json
import random
import re

import numpy as np
import pytest
from effort import effort
from surfaces import Surface, any_surface

import knighttour as kt

TEXT = ["grid", "steps", "moves", "csv", "json"]
FORMATS = [*TEXT, "npy", "svg", "png", "gif", "pdf", "tikz", "html"]
SURFACES = [
    Surface(5, 6, wrap="mobius"),
    Surface(5, 5, [(0, 1), (1, 1)], holes=[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (2, 2)]),
    Surface(4, 3, layers=3),
    Surface(3, 4, [(1, 2), (1, 3)], "klein", 2, holes=[(1, 2, 3)]),
]
BOX = kt.solve(kt.Board(3, 4, layers=3))


def tour_of(surface, **asked):
    return surface.check(kt.solve(kt.Board(**surface.arguments), **asked), may_skip=True)


def reloaded(tour, path, format):
    tour.save(path, format)
    return kt.load(path)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("surface", SURFACES, ids=lambda surface: str(surface.sides))
def test_each_format_is_read_back(tmp_path, surface, format):
    tour = tour_of(surface, seed=1)
    again = reloaded(tour, tmp_path / "tour", format)
    assert again == tour and again.board == tour.board
    assert kt.load(tmp_path / "tour", tour.board) == kt.load(
        tmp_path / "tour", size=surface.sides[-2:]
    )


@pytest.mark.parametrize("format", [*TEXT, "npy", "svg"])
def test_small_and_skipping_paths_are_read_back(tmp_path, format):
    chance = random.Random(format)
    for _ in range(effort(40, 600)):
        path = tour_of(
            surface := any_surface(chance, chance.choice([2, 6, 40])), longest=True, max_nodes=999
        )
        again = reloaded(path, tmp_path / "path", format)
        assert again == path and again.board == path.board, surface


@pytest.mark.parametrize("format", ["grid", "moves", "csv", "json", "npy", "png"])
@pytest.mark.parametrize("surface", [Surface(201, 199, wrap="torus"), Surface(30, 31, layers=32)])
def test_large_files(tmp_path, surface, format):
    tour = tour_of(surface)
    again = reloaded(tour, tmp_path / "tour", format)
    assert again == tour and again.board == tour.board


@pytest.mark.parametrize("format", ["grid", "moves", "csv", "json"])
@pytest.mark.parametrize("holes", [[], [(1, 5, 5), (1, 5, 6)], [(1, 5, 5), (2, 5, 6)]])
def test_a_long_file_of_a_box_is_read_in_the_core(tmp_path, monkeypatch, format, holes):
    surface = Surface(50, 60, layers=3, holes=holes)
    tour = kt.solve(kt.Board(**surface.arguments), longest=True)
    monkeypatch.delattr("knighttour._io.read.tours.boxes.read_boxes")
    assert surface.check(reloaded(tour, tmp_path / "tour", format), may_skip=True) == tour


def test_what_the_files_say(tmp_path):
    tour = tour_of(SURFACES[-1])
    remark = "# knighttour format 3: size 3x4 | leaper 1,2+1,3 | wrap klein | layers 2"
    assert tour.render("grid").splitlines()[0] == remark
    assert tour.render("csv").splitlines()[:3] == [
        f"{remark} | runs 23 1",
        "step,layer,row,col",
        "1,0,0,0",
    ]
    assert tour.render("moves").splitlines()[1].split() == [",".join(map(str, at)) for at in tour]
    data = json.loads(tour.render("json"))
    assert (data["format"], data["rows"], data["layers"], data["wrap"]) == (3, 3, 2, "klein")
    assert data["holes"] == [[1, 2, 3]] and data["path"] == tour.path.tolist()
    tour.save(tmp_path / "tour.npy")
    assert np.array_equal(np.load(tmp_path / "tour.npy"), tour.grid)
    assert [len(layer.splitlines()) for layer in str(tour).split("\n\n")] == [3, 3]


def spreadsheet(text):
    return "".join(",".join(line.split()).ljust(3, ",") + "\r\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        str(BOX),
        str(BOX).replace("\n\n", "\n"),
        "My tour\n" + "".join(f"Layer {n}:\n{layer}\n" for n, layer in enumerate(BOX.grid)),
        str(BOX.grid),
        spreadsheet(str(BOX)),
        str(BOX.grid - 1),
        str(list(BOX)),
        "Col;Note;Layer;Row\n\n" + "".join(f"{c}.0;ok;{k};{r}\n;;;\n" for k, r, c in BOX),
        "x y z n\n" + "".join(sorted(f"{c} {r} {k} {n}\n" for n, (k, r, c) in enumerate(BOX))),
        "layer,row,col\n" + "".join(f"{k + 1},{r + 1},{c + 1}\n" for k, r, c in BOX),
        "\n".join(" ".join(map(str, square)) for square in BOX),
    ],
)
def test_a_box_as_people_write_it(tmp_path, text):
    (tmp_path / "box").write_text(text, "utf-16")
    assert kt.load(tmp_path / "box", BOX.board) == BOX


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace("layers 3", "layers 4"), "the box has 4 layers, but the file 3"),
        (lambda text: text.replace("layers 3", "layers 0"), "layers must be at least 1"),
        (lambda text: text.replace("layers 3", "spin 3"), "'spin 3', which is no field"),
        (lambda text: text.replace("layers 3", "wrap sphere"), "unknown wrap"),
        (lambda text: text.replace(" | layers 3", ""), "does not say what that needs"),
        (lambda text: text.rstrip().rpartition("\n")[0], "layers differ in size"),
        (lambda text: text.replace("17", "1?"), "which is no step"),
    ],
)
def test_a_damaged_file_names_its_fault(tmp_path, change, cause):
    (tmp_path / "box").write_text(change(BOX.render()))
    with pytest.raises(kt.InputError, match=cause):
        kt.load(tmp_path / "box")


def test_a_given_board_decides_the_geometry(tmp_path):
    seamed = tour_of(SURFACES[0], closed=True, seed=1)
    seamed.save(tmp_path / "seamed.csv")
    with pytest.raises(kt.InvalidTourError, match="not a knight's move"):
        kt.load(tmp_path / "seamed.csv", kt.Board(5, 6))
    assert kt.load(tmp_path / "seamed.csv", kt.Board(5, 6, leaper="gnu", wrap="klein")) == seamed
    BOX.save(tmp_path / "box.json")
    with pytest.raises(kt.InputError, match="has 3 layers, but the board is no box"):
        kt.load(tmp_path / "box.json", kt.Board(3, 4))


def test_a_drawn_board_says_its_geometry():
    text = (
        "# knighttour format 3: leaper king | wrap torus | layers 2\nS . .\n. # .\n\n. . 5\n. . E"
    )
    clues = {1: (0, 0, 0), 5: (1, 0, 2), 11: (1, 1, 2)}
    options = {"leaper": "king", "wrap": "torus", "layers": 2}
    assert kt.Board.parse(text) == kt.Board(2, 3, holes=[(0, 1, 1)], clues=clues, **options)
    with pytest.raises(kt.InputError, match="layers differ in size"):
        kt.Board.parse(text.replace(". # .\n\n", "\n. # .\n"))


def test_a_mask_is_each_layer_of_a_box():
    board = kt.Board.from_mask([[1, 1, 0], [1, 1, 1]], layers=2, holes=[(1, 1, 0)])
    assert board.holes == {(0, 0, 2), (1, 0, 2), (1, 1, 0)}


def strokes(tour):
    lines = re.findall(r'<polyline points="([^"]+)"', tour.render("svg", numbers=False))
    points = [np.array([point.split(",") for point in line.split()], float) for line in lines]
    return np.concatenate([np.diff(line, axis=0) for line in points[:-1]]) / 64  # squares


@pytest.mark.parametrize("wrap", ["cylinder", "mobius"])
def test_a_move_across_a_seam_is_two_stubs(wrap):
    tour = tour_of(Surface(7, 9, wrap=wrap), method="random", seed=1)
    seams = (abs(np.diff(tour.path[:, 1])) > 2).sum()
    lengths = np.hypot(*strokes(tour).T)
    assert seams > 3 and (lengths < 2.2).sum() == 2 * seams
    assert lengths.sum() == pytest.approx(62 * 5**0.5)


def test_a_box_is_its_layers_side_by_side():
    picture = BOX.render("svg")
    titles = re.findall(r'x="([\d.]+)" y="([\d.]+)"[^>]*>layer', picture)
    assert len({x for x, _ in titles}) == 3 and len({y for _, y in titles}) == 1
    with pytest.raises(kt.InputError, match="window is not for a box"):
        BOX.render("svg", window=(slice(2), slice(2)))
