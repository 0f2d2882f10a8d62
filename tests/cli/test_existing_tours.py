"""`draw`, and `verify` on a folder of submissions."""

import csv
import io
import json

import numpy as np
import pytest
from oracle import check

import knighttour as kt

LOOP = check(kt.solve(5, 6, closed=True, method="random", seed=1), 5, 6, closed=True)


def test_draw_converts_from_format_to_format(command, tmp_path):
    holes = [(0, 0), (0, 1)]
    tour = kt.solve(kt.Board(10, holes=holes, leaper="giraffe"))
    tour.save(tmp_path / "t.txt")
    for source, target in ("t.txt", "t.pdf"), ("t.pdf", "t.npy"), ("t.npy", "t.json"):
        assert command("draw", source, "-o", target).returncode == 0
    assert check(kt.load(tmp_path / "t.json"), 10, 10, holes, leaper=(1, 4)) == tour


def test_draw_reads_as_verify_does_and_takes_a_look(command, tmp_path):
    (tmp_path / "t.txt").write_text(", ".join(map(str, LOOP.grid.ravel())))
    drawn = command("draw", "--format", "svg", "--color", "red", "t.txt", "--size", "5x6").stdout
    assert drawn == LOOP.render("svg", color="red")


def test_draw_turns_then_reverses_then_renumbers(command):
    changes = "--start-at", "1,1", "--reverse", "--transform", "quarter-turn"
    result = command("draw", "-", *changes, input=LOOP.render("moves"))
    turned = np.rot90(LOOP.grid, -1)
    assert (np.loadtxt(io.StringIO(result.stdout)) == (turned[1, 1] - turned) % 30 + 1).all()


def test_draw_with_several_tours_or_a_wrong_one(command, tmp_path):
    both = LOOP.render() + "\n" + LOOP.reversed().render()
    moves = LOOP.render("moves"), LOOP.reversed().render("moves")
    assert command("draw", "-", "--format", "moves", input=both).stdout == "".join(moves)
    assert command("draw", "-", "--format", "moves", "--nth", 2, input=both).stdout == moves[1]
    assert "holds 2 tours" in command("draw", "-", "--nth", 3, input=both).stderr
    assert "choose one with --nth" in command("draw", "-", "-o", "t.png", input=both).stderr
    wrong = command("draw", "-", "-o", "t.png", input="a1 b3 c5 c6")
    assert wrong.returncode == 1 and "step 4" in wrong.stderr and not list(tmp_path.iterdir())


def test_draw_never_saves_a_tour_under_another_pieces_remark(command, tmp_path):
    king = kt.solve(kt.Board(4, leaper="king"))
    mixed, alike = king.render("json") + LOOP.render("json"), king.render("json") * 2
    refused = command("draw", "-", "-o", "t.txt", input=mixed)
    assert refused.returncode == 2 and "tour 2 has another piece" in refused.stderr
    assert not list(tmp_path.iterdir())
    for name, text, tours in ("t.json", mixed, [king, LOOP]), ("t.txt", alike, [king, king]):
        command("draw", "-", "-o", name, input=text)
        assert list(kt.load_all(tmp_path / name)) == tours
    assert "knighttour format" not in command("draw", "-", input=alike).stdout


@pytest.fixture
def submissions(tmp_path):
    (tmp_path / "class" / "cy").mkdir(parents=True)
    LOOP.save(tmp_path / "class" / "ann.txt")
    (tmp_path / "class" / "bo.txt").write_text("a1 b3 c5 c6")
    (tmp_path / "class" / ".DS_Store").write_text("junk")
    LOOP.transformed("transpose").reversed().starting_at("c3").save(tmp_path / "class/cy/t.csv")
    kt.solve(5, 6).save(tmp_path / "class" / "di.json")
    (tmp_path / "class" / "ed.txt").write_text("")


def test_verdicts_as_csv(command, submissions):
    result = command("verify", "class", "--format", "csv")
    head, *rows = csv.reader(io.StringIO(result.stdout))
    assert head == ["file", "line", "valid", "rows", "cols", "closed", "step", "reason"]
    assert [row[2:7] for row in rows] == [
        ["true", "5", "6", "true", ""],
        ["false", "", "", "", "4"],
        ["true", "6", "5", "true", ""],
        ["true", "5", "6", "false", ""],
        ["", "", "", "", ""],
    ]
    assert rows[4] == ["class/ed.txt", "1", *[""] * 5, "the file is empty"]
    assert result.returncode == 2


def test_copies(command, submissions):
    lines = command("verify", "class", "--copies").stdout.splitlines()
    assert lines[5:] == ["copies: class/ann.txt:1, class/cy/t.csv:2"]
    for format, read in ("csv", csv.DictReader), ("json", lambda lines: map(json.loads, lines)):
        rows = read(command("verify", "class", "--copies", "--format", format).stdout.splitlines())
        assert [row.get("copy_of", "") for row in rows] == ["", "", "class/ann.txt:1", "", ""]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_name_becomes_a_formula(command, separator):
    names = ["=1+1", "+a", "@a", " =a", "\t=a", "\r=a", "a\n=b", "a;=b", 'a;"=b', "- a"]
    table = command("verify", *names, "--format", "csv").stdout
    rows = list(csv.reader(io.StringIO(table), delimiter=separator))
    assert len(rows) == 1 + len(names)
    assert not [cell for row in rows for cell in row if cell.strip()[:1] in set("=+-@")]


@pytest.mark.parametrize("size", [(5, 6), (6, 5), (8, 8), (3, 20)])
def test_a_grid_that_is_pasted_flat_is_named(tmp_path, size):
    flat, words = kt.solve(*size).grid.ravel().tolist(), "grid of {}x{} that is pasted row by row"
    (tmp_path / "flat.txt").write_text(str(flat))
    with pytest.raises(kt.InputError, match=words.format(*size)):
        kt.load(tmp_path / "flat.txt")
    for board in None, size:
        with pytest.raises(kt.InputError, match=words.format(*size)):
            kt.verify(flat, board)
    check(kt.load(tmp_path / "flat.txt", size=size), *size)
    with pytest.raises(kt.InputError, match="not an array of shape"):
        kt.verify(sorted(flat))
