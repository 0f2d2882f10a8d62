"""Messages read as English, advise only what works, and cannot steer a terminal."""

import re

import numpy as np
import pytest

import knighttour as kt
from knighttour._cli import main


def message(call, *arguments, **options):
    with pytest.raises(kt.KnightTourError) as error:
        call(*arguments, **options)
    return str(error.value)


@pytest.mark.parametrize(
    ("rows", "article"),
    [(7, "a"), (8, "an"), (11, "an"), (18, "an"), (85, "an"), (110, "a"), (1800, "a")],
)
def test_a_size_has_its_article(rows, article):
    assert f" {article} {rows}x1 board" in message(kt.solve, rows, 1)
    assert message(kt.puzzle, 1000 * rows, 9).startswith(f"{article} {rows}000x9 ")


def test_one_thing_is_singular():
    assert "has 1 cell," in message(kt.Board.parse, ".,.,.\n.\n.,.,.")
    assert "after 1 node and" in message(kt.solve, 6, method="dfs", max_nodes=1)
    assert "has 1 move," in message(kt.solve, 6, method="dfs", order=[(1, 2)])


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("8 --time 3", "--timeout"),
        ("8 --hole d4", "--holes"),
        ("compare 8 --method dfs", "--methods"),
        ("8 --strat a1", "--start"),
        ("8 --size 8", None),
        ("8 --port 80", None),
        ("8 --color", None),
        ("count 5 --seed 1", None),
        ("verify - --output x", None),
        ("mount 5", None),
    ],
)
def test_only_a_near_miss_gets_a_guess(capsys, line, guess):
    assert main(line.split()) == 2
    assert re.findall(r"did you mean (\S+)\?", capsys.readouterr().err) == [guess] * bool(guess)


@pytest.mark.parametrize(
    ("board", "options", "advised"),
    [
        ({"leaper": "giraffe"}, {"method": "blocks"}, "auto"),
        ({"leaper": "giraffe"}, {}, "auto"),
        ({}, {"method": "dfs", "symmetry": "half-turn"}, "auto"),
        ({}, {"symmetry": "half-turn"}, "auto"),
        ({}, {"method": "pruned"}, "auto"),
        ({}, {"method": "warnsdorff", "closed": True}, "heuristic"),
        ({}, {"method": "uniform"}, "random"),
    ],
)
def test_advice_can_be_followed(board, options, advised):
    for side in 14, 20_000:
        try:
            kt.solve(kt.Board(side, **board), **options)
        except kt.InputError as error:
            is_advised = re.search(rf"(use|method) {advised}", str(error))
        else:
            continue
        try:
            works = kt.solve(kt.Board(side, **board), **{**options, "method": advised})
        except kt.InputError:
            works = None
        assert bool(is_advised) == (works is not None)


@pytest.mark.parametrize("kind", [np.uint8, float, list])
def test_a_mask_of_numbers_gets_a_hint(kind):
    mask = np.eye(5, 6, dtype=int)
    holes = mask.tolist() if kind is list else mask.astype(kind)
    assert "numpy.asarray(holes) != 0" in message(kt.Board, 5, 6, holes=holes)
    assert len(kt.Board(5, 6, holes=np.asarray(holes) != 0).holes) == 5
    assert "is off the" in message(kt.Board, 2, holes=np.array([[0, 0], [5, 5]]))


@pytest.mark.parametrize("code", ["\x1b", "\x07", "\x08", "\x7f", "\x9b", "\u202e"])
def test_control_characters_are_escaped(tmp_path, monkeypatch, capsys, code):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board").write_text(f". . . .\n. {code} . .\n. . . .\n", "utf-8")
    (tmp_path / "stuck").write_text(f"1 6 3\n4 {code} 8\n7 2 5\n", "utf-8")
    lines = [["--board", "board"], ["verify", "stuck"], ["verify", "stuck", f"a{code}[2J"]]
    lines += [["8", f"--x{code}"], ["8", "--board", f"{code}"], ["8", "--timeout", f"{code}"]]
    for line in lines:
        assert main(line)
        shown = "".join(capsys.readouterr())
        assert code not in shown and ascii(code)[1:-1] in shown, line
    assert code not in message(kt.load, "stuck")
