"""A file is read exactly or refused: no verdict rests on a misreading."""

import gzip
import io
import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from effort import effort
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracle import check, is_jump, random_puzzle
from PIL import Image, PngImagePlugin
from spellings import DRAWINGS, SHAPED, SPELLINGS, noise, rows

import knighttour as kt
from knighttour._io.read.tour_file import read_tours
from knighttour._tour import tour_of

SIZES = [(3, 4), (4, 3), (4, 5), (5, 5), (5, 6), (6, 8), (8, 8), (3, 10), (10, 3), (11, 12)]
seeds = st.integers(0, 10**9).map(random.Random)


def outcomes(text, mark=None):
    """A tour, the first wrong step, or None for a refusal."""
    found = [verdict.outcome for verdict in read_tours(io.BytesIO(text.encode()), None, mark)]
    return [getattr(o, "step", None) if isinstance(o, Exception) else tour_of(o) for o in found]


def written(chance, spell):
    """A text, and its tour or its first wrong step."""
    size = chance.choice(SIZES)
    tour = check(kt.solve(*size, seed=chance.randrange(99)), *size)
    path, grid = list(tour), np.array(tour.grid)
    if len(path) < 20 or chance.random() < 0.6:
        return spell(grid.tolist(), path), tour
    one, other = chance.sample(range(1, len(path)), 2)
    path[one], path[other] = path[other], path[one]
    grid[path[one]], grid[path[other]] = one + 1, other + 1
    wrong = [n + 1 for n in range(1, len(path)) if not is_jump(path[n - 1], path[n])]
    return spell(grid.tolist(), path), wrong[0] if wrong else kt.verify(path)


def test_tours_among_other_text():
    refused = []
    for seed in range(effort(400, 4000)):
        chance = random.Random(seed)
        name = chance.choice(list(SPELLINGS))
        texts, truths = zip(
            *(written(chance, SPELLINGS[name]) for _ in range(chance.choice([1, 1, 2, 3]))),
            strict=True,
        )
        between = chance.choice(["\n\n", "\n\nNext:\n", "\nCase 2:\n"])
        text = noise(chance) + between.join(t.rstrip("\n") for t in texts) + "\n" + noise(chance)
        found = outcomes(text)
        refused.append(None in found)
        assert None in found or found == list(truths), f"{seed} {name}\n{text}"
        assert all(each is None or each in truths for each in found), f"{seed} {name}\n{text}"
    assert np.mean(refused) < 0.01


def shaped_tour(chance):
    while True:
        puzzle = random_puzzle(chance)
        shape, holes = (puzzle["rows"], puzzle["cols"]), puzzle["holes"]
        present = np.ones(shape, bool)
        for hole in holes:
            present[hole] = False
        if present.sum() > 9 and present.any(axis=0).all() and present.any(axis=1).all():
            board = kt.Board(*shape, holes=holes)
            if kt.count(board):
                return check(kt.solve(board), *shape, holes)


@pytest.mark.parametrize("name", SHAPED)
def test_shaped_tours_among_other_text(name):
    found = []
    for seed in range(effort(100, 200)):
        tour = shaped_tour(chance := random.Random(seed))
        text = noise(chance) + SHAPED[name](tour.grid.tolist()) + noise(chance)
        found.append(outcomes(text))
        assert found[-1] == [tour] or set(found[-1]) == {None}, text
    assert found.count([None]) < len(found) / 20


@settings(max_examples=effort(300, 1500))
@given(seeds, st.sampled_from(sorted(DRAWINGS)))
def test_a_drawn_board_is_read_exactly_or_refused(chance, name):
    tour = shaped_tour(chance)
    steps = chance.sample(range(1, 10), chance.randint(0, 3))
    clues = {step: tour[step - 1] for step in steps}
    grid = [[s if s in clues else "." if s else None for s in row] for row in tour.grid.tolist()]
    text = chance.choice(["", "My board:\n", "\n"]) + DRAWINGS[name](grid)
    # With a blank after each mark, it is just as much a narrower board with spaces between cells.
    assume(name != "compact blanks" or re.search(r"[.\d]{2}", text))
    try:
        board = kt.Board.parse(text)
    except kt.InputError as error:
        assert "blank" in name and "but the other rows have" in str(error), text
        if "--hole-mark ' '" not in str(error):
            return
        board = kt.Board.parse(text, " ")
    assert board == kt.Board(tour.rows, tour.cols, holes=tour.board.holes, clues=clues), text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("....\n....\n\n.....\n.....\n.....", "line"),
        ("....\n....\n\n....\n....\n....", "may hold two boards"),
        ("....\n....\nand this one\n....\n....", "line 3 has words"),
        ("side(8).\nhole(2,3).\nhole(4,5).", "no table"),
        ("5 6\n1 2\n3 4\n2 2", "stands twice"),
        (",1,.,.,.\n,.,.,.,.\n,.,.,.,.", "both empty cells and '.'"),
        ("####\n####\n####", "--hole-mark"),
    ],
)
def test_unsure_boards_are_refused(text, words):
    with pytest.raises(kt.InputError, match=words):
        kt.Board.parse(text)


def test_an_empty_rim_column_is_kept():
    assert kt.Board.parse(",1,,\n,,#,\n,,,\n").cols == 4
    assert kt.Board.parse(",1,.,.\n,.,.,.\n,.,.,.", "#").cols == 4


def test_a_drawing_in_hashes_gets_a_hint(command):
    text = "..####..\n" * 2 + "########\n" * 4 + "..####..\n" * 2
    result = command("--board", "-", input=text)
    assert result.returncode == 2 and "--hole-mark=." in result.stderr
    assert command("--board", "-", "--hole-mark=.", input=text).returncode == 0


@pytest.mark.parametrize("mark", ["--", "-", " "])
def test_odd_hole_marks(command, mark):
    text = f" 1  6  3\n 4 {mark:>2}  8\n 7  2  5\n"
    for words in [f"--hole-mark={mark}"], ["--hole-mark", mark]:
        assert command("verify", "-", *words, input=text).returncode == 0


def test_a_grid_from_zero_is_told_in_its_own_numbers(tmp_path):
    grid = np.array(kt.solve(6).grid) - 1
    grid = np.where(grid == 7, 20, np.where(grid == 20, 7, grid))
    (tmp_path / "grid").write_text(rows(grid.tolist()))
    with pytest.raises(kt.InvalidTourError, match=r"^step 7 \(counting from 0\)") as error:
        kt.load(tmp_path / "grid")
    assert error.value.step == 8


def test_what_is_not_knights_moves_was_not_understood():
    shuffled = np.random.default_rng(1).permutation(36).reshape(6, 6) + 1
    assert outcomes(rows(shuffled.tolist())) == outcomes("a1 a2 a3 a4 a5 a6") == [None]
    tour = kt.solve(6)
    assert outcomes(f"{tour}\n\n{rows(shuffled.tolist())}") == [tour, None]


def test_stages_and_retellings_are_one_tour():
    tour = check(kt.solve(5), 5, 5)
    stages = [rows(np.where(tour.grid <= n, tour.grid, 0).tolist()) for n in range(26)]
    assert outcomes("\n".join(stages)) == outcomes(f"{tour.render('moves')}\n{tour}") == [tour]


@pytest.mark.parametrize("format", ["grid", "moves", "csv", "json", "steps"])
@pytest.mark.parametrize(("size", "limit"), [("3x4", 16), ("5", 600), ("40", 3)])
def test_our_lists_read_back(command, tmp_path, format, size, limit):
    text = command("list", size, "--limit", limit, "--format", format).stdout
    (tmp_path / "list.gz").write_bytes(gzip.compress(text.encode(), 1))
    wanted = [tour for tour, _ in zip(kt.tours(size), range(limit), strict=False)]
    assert list(kt.load_all(tmp_path / "list.gz")) == wanted
    with pytest.raises(kt.InputError, match="more than one tour"):
        kt.load(tmp_path / "list.gz")


@pytest.mark.parametrize("format", ["grid", "moves", "csv", "json", "npy"])
@pytest.mark.parametrize("size", [(3, 2430), (3, 20_000), (200_000, 3), (4, 13_000), (40, 40)])
@pytest.mark.parametrize("newline", [b"\n", b"\r"])
def test_extreme_shapes_read_back(tmp_path, format, size, newline):
    tour = check(kt.solve(*size), *size)
    data = tour.render(format)
    (tmp_path / "tour").write_bytes(
        data if format == "npy" else data.encode().replace(b"\n", newline)
    )
    assert kt.load(tmp_path / "tour") == tour


@pytest.mark.parametrize("format", ["grid", "json", "steps", "npy"])
def test_long_files_with_holes_read_back(tmp_path, format):
    tour = kt.solve(kt.Board(68 if format == "steps" else 120, holes=["c3", "c4", "a1", "b1"]))
    tour.save(tmp_path / "tour", format)
    loaded = kt.load(tmp_path / "tour")
    assert (loaded, loaded.board) == (
        check(tour, tour.rows, tour.cols, tour.board.holes),
        tour.board,
    )


MEMORY = """
import sys, knighttour
def peak():
    return 1024 * int([line.split()[1] for line in open("/proc/self/status") if "HWM" in line][0])
load, before = knighttour.load, peak()
print(len(load(sys.argv[1])), peak() - before)
"""


@pytest.mark.measures_memory
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("format", ["grid", "moves", "csv", "json", "npy"])
@pytest.mark.parametrize("size", effort([(1500, 1500)], [(2000, 2000), (3, 10**6)]))
def test_at_most_40_bytes_a_square(tmp_path, format, size):
    kt.solve(*size).save(tmp_path / "tour", format)
    output = subprocess.check_output([sys.executable, "-c", MEMORY, tmp_path / "tour"])
    squares, growth = map(int, output.split())
    assert squares == size[0] * size[1] and growth / squares < 40


@pytest.mark.parametrize("has_count", [True, False])
@pytest.mark.parametrize("format", ["svg", "png"])
def test_moves_cut_short_are_not_holes(tmp_path, format, has_count):
    tour = kt.solve(6)
    cut = re.sub(r"\d{5};(squares:36;)", r";\1" if has_count else ";", tour.render("svg"))
    if format == "svg":
        (tmp_path / "cut").write_text(cut)
    else:
        (info := PngImagePlugin.PngInfo()).add_text("comment", re.search("<metadata>(.*)<", cut)[1])
        Image.open(io.BytesIO(tour.render("png"))).save(tmp_path / "cut", "PNG", pnginfo=info)
    with pytest.raises(kt.InputError, match="31 of 36"):
        kt.load(tmp_path / "cut")


def test_text_after_the_pixels(tmp_path):
    data = kt.solve(6).render("png")
    first, stop = data.index(b"zTXt") - 4, data.index(b"IDAT") - 4
    (tmp_path / "moved").write_bytes(data[:first] + data[stop:-12] + data[first:stop] + data[-12:])
    assert check(kt.load(tmp_path / "moved"), 6, 6) == kt.solve(6)


def test_packed_files_have_the_same_limits(tmp_path):
    packed = gzip.compress(b"x" * 65 * 10**6, 1)
    for data, words in (packed, "limit of 64 MB"), (packed[:2000], "cut short"):
        (tmp_path / "file.gz").write_bytes(data)
        with pytest.raises(kt.InputError, match=words):
            kt.load(tmp_path / "file.gz")


def test_marking_homework(command, tmp_path):
    kt.solve(5).save(tmp_path / "ann.txt")
    (tmp_path / "bo.txt").write_text(f"{kt.solve(5, start='c3')}\n\n{kt.solve(5, seed=1)}")
    (tmp_path / "cy.txt").write_text("I did not finish")
    result = command("verify", "cy.txt", "gone", "ann.txt", "bo.txt", "--start=a5", "--format=json")
    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(v["file"], v["valid"]) for v in verdicts] == [
        *[("cy.txt", None), ("gone", None), ("ann.txt", True), ("bo.txt", False), ("bo.txt", True)]
    ]
    assert result.returncode == 2 and "not on a5" in verdicts[3]["reason"]
    result = command("verify", "--size", 5, "ann.txt", "bo.txt", "--end", "e1")
    assert result.returncode == 1 and result.stdout.splitlines()[2].startswith("bo.txt:7: ")
    assert command("verify", "ann.txt", "bo.txt").returncode == 0
