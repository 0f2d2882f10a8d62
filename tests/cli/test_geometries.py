"""Wrapped boards, boxes and pieces with several leaps, from the command line."""

import json

import pytest
from surfaces import Surface

import knighttour as kt


@pytest.mark.parametrize(
    ("size", "geometry", "format"),
    [
        ("5x7", "--wrap torus", "moves"),
        ("6", "--leaper king", "grid"),
        ("3x4", "--layers 3", "grid"),
        ("3x4", "--layers 3 --wrap mobius", "steps"),
        ("3x4", "--layers 2 --leaper 1,2+0,2", "csv"),
    ],
)
def test_what_is_piped_can_be_verified(command, size, geometry, format):
    tour = command(size, *geometry.split(), "--closed", "--format", format).stdout
    assert command("verify", "-", *geometry.split(), input=tour).stdout.startswith(
        "valid: a closed"
    )


@pytest.mark.parametrize(
    ("size", "geometry"),
    [("5", "--wrap torus"), ("30", "--wrap mobius"), ("3x4", "--layers 2"), ("5", "--layers 6")],
)
def test_verify_names_the_option_that_was_left_out(command, size, geometry):
    result = command("verify", "-", input=command(size, *geometry.split(), "--closed").stdout)
    assert result.returncode and f"a tour with {geometry}" in result.stdout + result.stderr


def test_a_box(command, tmp_path):
    asked = "--layers", "3", "--holes", "0,0,0", "0,0,1", "--start", "2,1,3"
    result = command("4x5", *asked, "-o", "box.csv")
    assert "3 layers x 4 rows x 5 columns with 2 holes" in result.stderr
    assert "from (layer 2, row 1, col 3)" in result.stderr
    surface = Surface(4, 5, layers=3, holes=[(0, 0, 0), (0, 0, 1)])
    tour = surface.check(kt.load(tmp_path / "box.csv"), start=(2, 1, 3))
    verdict = json.loads(command("verify", "box.csv", "--start", "2,1,3", "--format=json").stdout)
    assert (verdict["layers"], verdict["rows"], verdict["path"]) == (3, 4, tour.path.tolist())


def test_a_puzzle_keeps_its_geometry(command):
    command("puzzle", "3x4", "--layers", "2", "--wrap", "klein", "-o", "puzzle.txt")
    result = command("count", "--board", "puzzle.txt")
    assert result.stdout == "1\n" and "2 layers x 3 rows x 4 columns as a Klein" in result.stderr
    assert "file says klein" in command("--board", "puzzle.txt", "--wrap", "torus").stderr


@pytest.mark.parametrize("format", ["grid", "moves"])
def test_a_list_of_a_boxes_tours(command, format):
    listed = command("list", "2x4", "--layers", "3", "--limit", "5", "--format", format).stdout
    assert "5 valid, 0 invalid" in command("verify", "-", "--layers", "3", input=listed).stderr


def test_compare_names_a_start_in_a_box(command):
    table = command("compare", "4", "--layers", "2", "--methods", "heuristic", "--format", "csv")
    assert table.stdout.startswith("rows,cols,start_layer,start_row,start_col,method")
    assert table.stdout.splitlines()[1].startswith("4,4,0,0,0,heuristic")


def test_a_second_leaper_replaces_the_first(command):
    (line,) = command("8", "--leaper", "1,3", "--leaper", "1,2").stderr.splitlines()
    assert "--leaper 1,2+1,3" in line and "for a" not in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("view 4 --layers 4", "the viewer is not for a box"),
        ("4 --layers 0", "layers must be at least 1"),
        ("3x4x5", "layers are given apart"),
        ("4 --leaper 0,0+1,2", "not both 0"),
        ("4 --layers 4 --window 0:2,0:2", "window is not for a box"),
    ],
)
def test_refusals(command, arguments, cause):
    result = command(*arguments.split())
    assert result.returncode == 2 and cause in result.stderr and result.stderr.count("\n") == 1
