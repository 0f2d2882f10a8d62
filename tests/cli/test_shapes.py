"""Longest paths, masks and prefixes, from the command line."""

import json

import numpy as np
import pytest
from oracle import check_path
from PIL import Image

import knighttour as kt


def test_no_tour_points_to_the_longest_path(command, tmp_path):
    assert "--longest" in command("4").stderr
    result = command("4", "--longest", "--start", "a4", "-o", "path.csv")
    assert "path over 15 of 16 squares" in result.stderr and "; optimal" in result.stderr
    assert len(check_path(kt.load(tmp_path / "path.csv"), 4, 4, start=(0, 0))) == 15
    assert command("verify", "path.csv").stdout == "valid: an open path over 15 of 16 squares\n"
    assert json.loads(command("verify", "path.csv", "--format", "json").stdout)["skipped"] == 1
    none = command("2x9", "--longest", "--closed")
    assert none.returncode == 1 and "has no loop" in none.stderr and "--longest" not in none.stderr


@pytest.mark.parametrize("how", ["4 --longest", "5 --method dfs --max-nodes 9 --partial"])
def test_a_bare_path_is_valid_only_as_partial(command, how):
    text = command(*how.split()).stdout
    assert command("verify", "-", input=text).returncode == 1
    assert command("verify", "-", "--partial", input=text).returncode == 0


def test_the_longest_path_from_each_start(command):
    lines = command("4", "--longest", "--all-starts", "--format", "moves").stdout.splitlines()
    assert [len(line.split()) for line in lines] == [
        len(kt.solve(4, start=divmod(place, 4), longest=True)) for place in range(16)
    ]


@pytest.mark.parametrize("flag", ["--trace", "--partial", "--estimate"])
def test_flags_that_longest_refuses(command, flag):
    result = command("4", "--longest", flag)
    assert result.returncode == 2 and flag in result.stderr


def test_a_mask_says_how_it_was_read(command, tmp_path):
    pixels = np.full((40, 60), 255, np.uint8)
    pixels[5:35, 10:45] = 0
    Image.fromarray(pixels).save(tmp_path / "plan.png")
    line = command("--mask", "plan.png").stderr.splitlines()[0]
    assert "40x60, with 1,350 squares" in line and "add --invert" in line
    board = "--mask", "plan.png", "--invert"
    result = command("8x12", *board, "--closed", "-o", "tour.moves")
    assert "8x12, with 42 squares\n" in result.stderr
    assert "valid: a closed" in command("verify", "tour.moves", "--size", "8x12", *board).stdout
    assert command("count", "8x12", "--closed", *board).stdout == "1067638\n"
    assert command("8", "--invert").returncode == command(*board, "--board", "b").returncode == 2


def test_a_prefix(command, tmp_path):
    assert command("8", "--prefix", "a1 b3 c5", "--format", "moves").stdout.startswith("a1 b3 c5 ")
    command(*["5", "--method", "dfs", "--max-nodes", "3", "--partial", "-o", "stuck.txt"])
    listed = command("list", "5", "--prefix", "stuck.txt", "--format", "moves").stdout.splitlines()
    assert len(listed) == int(command("count", "5", "--prefix", "-", input=listed[0][:8]).stdout)
    lost = command("8", "--closed", "--prefix", "d4 b3 c5 d7")
    assert lost.returncode == 1 and "lost at step 3, on c5" in lost.stderr
    illegal = command("8", "--prefix", "a1 b3 b4")
    assert illegal.returncode == 2 and "step 3" in illegal.stderr
