"""Right tours in forms that invite a misreading: each is valid or refused, and never invalid."""

import io
import itertools
import random

import pytest
from oracle import check
from spellings import SPELLINGS, fen, names, rows

import knighttour as kt
from knighttour._board import shape_of
from knighttour._io.read.text.decoding import decode
from knighttour._io.read.tour_file import read_tours
from knighttour._tour import tour_of

TOUR = check(kt.solve(6, 8, start=(2, 3), seed=1), 6, 8)
GRID, PATH = TOUR.grid.tolist(), list(TOUR)
NAMES = names(GRID, PATH)


def outcomes(text, size=None, wanted=None):
    """A tour, the first wrong step, or None for a refusal."""
    verdicts = read_tours(io.BytesIO(text.encode()), size and shape_of(size), None, wanted)
    found = [verdict.outcome for verdict in verdicts]
    return [getattr(o, "step", None) if isinstance(o, Exception) else tour_of(o) for o in found]


def game(squares, aside, tags):
    moves = [f"{number}. N{name}" for number, name in enumerate(squares[tags:], 1)]
    moves[9] += f" {aside}"
    head = f'[Event "h1"]\n[FEN "{fen(GRID, PATH[0])} w - - 0 1"]\n\n' * tags
    return f"{head}; from near h5\n{' '.join(moves)} *\n"


@pytest.mark.parametrize("tags", [True, False])
@pytest.mark.parametrize(
    "aside",
    [
        "(10. Ng1)",
        "(10. Ng1 (10. Nb2 {or a1)}) 11. Nh3\n12. Nf4)",
        "{better than\nh5 (or a1}",
        "; not h5 (see 3. Na1\n",
        "$1 { [%csl Ga4,Rb2] }",
        "\n% a1 a2\n",
    ],
)
def test_pgn_is_read_by_its_main_line(aside, tags):
    assert outcomes(game(NAMES, aside, tags)) == [TOUR]
    swapped = [*NAMES[:19], NAMES[30], *NAMES[20:30], NAMES[19], *NAMES[31:]]
    assert outcomes(game(swapped, aside, tags)) == [20]


def test_semicolons_may_still_stand_between_moves():
    assert outcomes("; ".join(f"{n}. N{name}" for n, name in enumerate(NAMES, 1))) == [TOUR]


GRIDS = ["plain", "trailing commas", "ascii box", "unicode box", "ranks and files", "markdown"]
GRIDS += ["letters for rows", "python list", "spreadsheet"]
MARKS = [("S", "E"), ("*", "*"), ("@", "$"), ("start", "end"), ("♞", "♞"), ("X", "O"), ("K", None)]
MARKS += [("*", None), (None, "♞"), (None, "E"), ("[1]", "END"), ("-1-", "end")]


@pytest.mark.parametrize("style", GRIDS)
def test_marks_for_the_first_and_last_step(style):
    chance = random.Random(1)
    for first, last in MARKS * 6:
        start = chance.choice([(0, 0), (0, 5), (2, 0), (2, 3), (4, 5), (4, 2)])
        tour = kt.solve(5, 6, start=start, method="random", seed=chance.random().hex())
        grid = [[{1: first, 30: last}.get(s) or s for s in row] for row in tour.grid.tolist()]
        text = SPELLINGS[style](grid, None)
        assert all(found in (None, tour) for found in outcomes(text)), text


@pytest.mark.parametrize("style", GRIDS)
def test_a_wazirs_steps_are_not_dropped_as_labels(style):
    for size in (3, 3), (3, 4), (4, 4), (6, 3), (4, 6), (6, 6):
        for tour in itertools.islice(kt.tours(kt.Board(*size, leaper=(0, 1))), 0, 60, 7):
            text = SPELLINGS[style](tour.grid.tolist(), None)
            assert all(
                found in (None, tour) for found in outcomes(text, wanted={"leaps": ((0, 1),)})
            ), text


@pytest.mark.parametrize("line", ["{0} {1} {0}-{1}", "to {1} from {0}", "{0}: {0} -> {1}"])
def test_squares_that_are_named_twice(line):
    text = "\n".join(line.format(*move) for move in itertools.pairwise(NAMES))
    assert outcomes(text) in ([None], [TOUR])


def test_a_wandering_knight_is_still_wrong():
    assert outcomes(" ".join(["a1", "b3", "c5", "b3"] * 5)) == [4]


def test_a_line_that_was_passed_over_within_a_list():
    lines = [f"{step}. {name}" for step, name in enumerate(NAMES, 1)]
    lines[20] = "21. {3"
    with pytest.raises(kt.InputError, match="line 21, which was passed over"):
        raise next(read_tours(io.BytesIO("\n".join(lines).encode()), None, None)).outcome


def test_other_squares_beside_a_list():
    assert outcomes(f"row = {[(0, col) for col in range(6)]}\nrow = {PATH}") in (
        [None],
        [None, TOUR],
    )


def test_starts_in_titles_are_no_tour():
    tours = [kt.solve(6, start=start) for start in ("a1", "c3", "f2", "d6", "b2")]
    titles = ["a1", "c3", "f2", "d6", "b2"]
    text = "".join(
        f"From: {title}\n\n{tour}\n\n" for title, tour in zip(titles, tours, strict=True)
    )
    assert outcomes(text) == tours


@pytest.mark.parametrize("border", ["_" * 24, "*" * 24])
def test_a_border_is_no_row(border):
    assert outcomes(f"{border}\n{rows(GRID, cell='{:2}')}{border}\n") == [TOUR]


def test_flat_tours_one_a_line():
    tours = [check(kt.solve(5, seed=seed, method="random"), 5, 5) for seed in range(4)]
    assert outcomes("4\n" + rows([tour.grid.ravel() for tour in tours]), 5) == tours


def test_a_small_grid_with_each_step_once_gets_its_verdict():
    assert outcomes("1 3 2 4\n8 6 7 5\n9 11 12 10") == [2]
    indices = [4 * row + col for row, col in kt.solve(3, 4)]
    assert outcomes(rows([indices[:4], indices[4:8], indices[8:]])) in ([None], [kt.solve(3, 4)])


@pytest.mark.parametrize("title", ["", "Rösselsprung – été", "骑士游历", "Ход коня", "ナイト"])
def test_any_encoding_leaves_the_table_as_it_is(title):
    encodings = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gbk", "cp1251", "cp932"]
    for style, encoding, end in itertools.product(SPELLINGS, encodings, ["", " "]):
        table = SPELLINGS[style](GRID, PATH) + end  # an even length could pass for UTF-16
        if encoding.startswith("utf"):
            assert decode(f"{title}\n{table}".encode(encoding)) == f"{title}\n{table}"
        elif table.isascii():
            assert decode(f"{title}\n{table}".encode(encoding, "ignore")).endswith(f"\n{table}")


def test_a_wrong_guess_of_the_encoding_is_refused(command, tmp_path):
    (tmp_path / "board").write_bytes("█...\n....\n....\n".encode("cp437"))
    for mark in [], ["--hole-mark=█"]:
        assert command("--board", "board", *mark).returncode == 2
