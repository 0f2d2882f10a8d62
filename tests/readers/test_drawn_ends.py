"""Drawn boards: letters for the ends, labels that look like letters or clues, and spacer rows."""

import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import check, squares_of
from spellings import DRAWINGS, rows

import knighttour as kt

seeds = st.integers(0, 10**9).map(random.Random)
STYLES = sorted(name for name in DRAWINGS if "blanks" not in name)


def lettered(chance, longest):
    """A grid for `DRAWINGS`, and its board."""
    size = chance.randint(3, longest), chance.randint(3, longest)
    start, end, *holes = chance.sample(squares_of(*size), chance.randint(2, 4))
    if chance.random() < 0.4:  # side by side, as in a word
        start, end, holes = (start[0], 0), (start[0], chance.choice([1, size[1] - 1])), []
    grid = [["."] * size[1] for _ in range(size[0])]
    for row, col in holes:
        grid[row][col] = None
    ends = [(chance.choice("SKN"), 1, start), ("E", size[0] * size[1] - len(holes), end)]
    ends = chance.choice([ends, ends, ends[:1], ends[1:]])
    for letter, _, (row, col) in ends:
        grid[row][col] = letter
    return grid, kt.Board(*size, holes=holes, clues={step: at for _, step, at in ends})


@pytest.mark.parametrize("style", STYLES)
@given(seeds)
def test_letters_mark_the_ends(style, chance):
    grid, board = lettered(chance, 8)
    text = chance.choice(["", "S is the start, E the end\n"]) + DRAWINGS[style](grid)
    assert kt.Board.parse(text) == board, text


@given(seeds, st.sampled_from([" ", ",", " | "]), st.booleans())
def test_labels_stay_labels(chance, between, has_ends):
    grid, board = lettered(chance, 14)
    if not has_ends:
        grid = [[cell and "." for cell in row] for row in grid]
        board = kt.Board(board.rows, board.cols, holes=board.holes)
    lines, letters = [[cell or "#" for cell in row] for row in grid], string.ascii_uppercase
    if chance.random() < 0.5:
        lines = [[letters[n], *line] for n, line in enumerate(lines)]
    else:
        lines = [list(letters[: board.cols]), *lines]
    assert kt.Board.parse(rows(lines, between)) == board


def test_a_letter_that_is_named_or_no_cell_keeps_its_meaning():
    assert kt.Board.parse("E . .\n. S .\n. . E", "E") == kt.Board(
        3, holes=[(0, 0), (2, 2)], clues={1: (1, 1)}
    )
    assert kt.Board.parse("S.H\n...\n..S", "H") == kt.Board(3, holes=[(0, 2)])
    assert kt.Board.parse("N = 4\n" + ". . . .\n" * 3) == kt.Board(3, 4)
    assert kt.Board.parse("   N\n" + ". . . .\n" * 3 + "   S") == kt.Board(3, 4)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("S . . .\n. . K .\n. . . .", "start twice"),
        ("S . . .\n. . 1 .\n. . . .", "but clue 1 is at"),
        ("E . . .\n. . 12 .\n. . . .", "but clue 12 is at"),
        ("S . . .\n. Q . . \n. . . .", "beside 'Q'|mark 'Q'"),
    ],
)
def test_ends_that_clash_are_refused(text, words):
    with pytest.raises(kt.InputError, match=words):
        kt.Board.parse(text)


def test_the_end_stays_the_end_with_more_holes(command):
    text = "S . . . . .\n" + ". . . . . .\n" * 4 + ". . . . E .\n"
    shown = command("--board", "-", "--holes", "0,4", "0,5", "--format=csv", input=text).stdout
    assert shown.split()[1] == "1,0,0" and shown.split()[-1] == "34,5,4"


@given(seeds)
def test_a_wazirs_own_files_come_back(chance):
    size = chance.randint(1, 6), chance.randint(1, 6)
    tour = list(kt.solve(kt.Board(*size, leaper=(0, 1)), method="pruned"))
    tour = chance.choice([tour, [(row, size[1] - 1 - col) for row, col in tour]])
    clues = dict(enumerate(tour[: chance.randint(0, len(tour))], 1))
    board = kt.Board(*size, clues=clues, leaper=(0, 1))
    assert kt.Board.parse(str(board)) == board


def test_a_wazirs_rim_is_refused_only_if_it_could_be_either(command):
    either = command("--board", "-", "--leaper", "0,1", input="1 2 3\n. . .\n. . .\n")
    assert either.returncode == 2 and "labels or clues" in either.stderr
    labelled = "  1 2 3\n1 . . .\n2 . . .\n"
    assert len(command("--board", "-", "--leaper", "0,1", input=labelled).stdout.split()) == 6


@pytest.mark.parametrize("between", ",;\t")
def test_an_empty_row_beside_a_spreadsheets_title_is_refused(between):
    board, spacer = ",#,,\n,,1,\n,,,\n", ",,,\n"
    for text, line in (f"Puzzle,,,\n{spacer}{board}", 2), (f"{board}{spacer}By me,,,\n", 4):
        if between != "\t":  # a line of nothing but tabs may be blank, and then is no row at all
            with pytest.raises(kt.InputError, match=f"line {line} may be a row of empty"):
                kt.Board.parse(text.replace(",", between))
    wanted = kt.Board(4, holes=[(1, 1)], clues={1: (2, 2)})
    assert kt.Board.parse(f"Puzzle\n{spacer}{board}".replace(",", between)) == wanted


def test_a_code_fence_is_no_row():
    board = kt.Board.parse("```text\n1,,,\n,,,\n,,,\n```\n")
    check(kt.solve(board), 3, 4, start=(0, 0))
