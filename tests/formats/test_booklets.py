"""Puzzles on pages, and their grades from the command line."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from oracle import check, every_tour
from pypdf import PdfReader

import knighttour as kt


def texts_of(path):
    """Each page's texts, with their places in points."""
    pages = []
    for page in PdfReader(path, strict=True).pages:
        drawn = re.findall(
            rb"-1 ([\d.]+) ([\d.]+) Tm[^(]*\((.*?)\) Tj", page.get_contents().get_data()
        )
        pages.append([(text.decode(), 0.75 * float(x), 0.75 * float(y)) for x, y, text in drawn])
    return pages


def test_the_pages_hold_each_puzzle_and_then_each_solution(tmp_path):
    grades = ["easy", "medium", "hard"] * 5
    boards = [kt.puzzle(6, difficulty=grade, seed=n) for n, grade in enumerate(grades)]
    kt.booklet(iter(boards), tmp_path / "book.pdf")
    pages = texts_of(tmp_path / "book.pdf")
    assert [page[-1][0] for page in pages] == ["1", "2", "3"]
    wanted = []
    for number, board in enumerate(boards, 1):
        wanted += [f"Puzzle {number}: {grades[number - 1]}", *map(str, board.clues)]
    assert [text for page in pages[:2] for text, *_ in page[:-3]] == wanted
    tours = list(kt.load_all(tmp_path / "book.pdf"))
    for number, (board, tour) in enumerate(zip(boards, tours, strict=True)):
        caption, *steps = pages[2][37 * number : 37 * (number + 1)]
        rows = np.unique([y for *_, y in steps], return_inverse=True)[1]
        assert caption[0] == f"Solution {number + 1}"
        assert rows.tolist() == check(tour, 6, 6, clues=board.clues).path[:, 0].tolist()


def test_without_solutions_the_file_keeps_them_secret(tmp_path):
    kt.booklet([kt.puzzle(5)], tmp_path / "book.pdf", solutions=False)
    assert len(texts_of(tmp_path / "book.pdf")) == 1
    assert b"knighttour-path" not in (tmp_path / "book.pdf").read_bytes()


def test_mixed_boards_stay_on_the_paper_and_name_their_rules(tmp_path):
    shapes = [kt.Board(5, wrap="torus"), kt.Board(3, 4, layers=3), kt.Board(3, 30), kt.Board(40, 3)]
    kt.booklet(map(kt.puzzle, [*shapes, kt.Board(10, leaper="giraffe")]), tmp_path / "book.pdf")
    texts = [text for page in texts_of(tmp_path / "book.pdf") for text in page]
    assert all(28 < x < 567 and 28 < y < 814 for _, x, y in texts)
    captions = " ".join(text for text, *_ in texts if text.startswith("Puzzle"))
    assert re.search("torus.*3 layers.*giraffe", captions)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_tex_is_a_whole_document(tmp_path):
    kt.booklet([kt.puzzle(5, seed=n) for n in range(3)], tmp_path / "book.tex")
    run = ["pdflatex", "-halt-on-error", "book"]
    log = subprocess.check_output(run, cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert b"(2 pages" in log and b"Overfull" not in log


@pytest.mark.parametrize(
    ("boards", "name", "error", "words"),
    [
        ([], "b.pdf", kt.InputError, "from 1 to 1,000"),
        (kt.Board(5), "b.pdf", kt.InputError, "a list of boards"),
        ([5], "b.pdf", kt.InputError, "puzzle 1 must be a Board"),
        ([kt.Board(1)], "b.svg", kt.InputError, "pdf, tex"),
        ([kt.Board(1), kt.Board(5)], "b.pdf", kt.InputError, "puzzle 2: .* several solutions"),
        ([kt.Board(1), kt.Board(4)], "b.pdf", kt.NoTourError, "puzzle 2: "),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, boards, name, error, words):
    (tmp_path / name).write_text("old")
    with pytest.raises(error, match=words):
        kt.booklet(boards, tmp_path / name)
    assert (tmp_path / name).read_text() == "old"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_start_is_a_clue(difficulty):
    board = kt.puzzle(5, start="b2", difficulty=difficulty, seed=3)
    assert board.clues[1] == (3, 1) and kt.grade(board) == difficulty
    assert len(list(every_tour(5, 5, clues=board.clues))) == 1
    with pytest.raises(kt.NoTourError):
        kt.puzzle(5, start="b1")


def test_several_from_the_command(command, tmp_path):
    request = "puzzle", 5, "--start", "c3", "--seed", "x", "--difficulty", "easy"
    text = command(*request, "--count", 30, "--solution", "all.moves").stdout
    boards = [kt.Board.parse(part) for part in text.split("\n\n\n")]
    tours = list(kt.load_all(tmp_path / "all.moves"))
    assert len(set(tours)) == 30 and boards[0] == kt.Board.parse(command(*request).stdout)
    for board, tour in zip(boards, tours, strict=True):
        check(tour, 5, 5, clues=board.clues, start=(2, 2))
    graded = command("grade", "-", input=text).stdout.splitlines()
    assert graded == [f"-, puzzle {number}: easy" for number in range(1, 31)]
    command(*request, "--count", 30, "-o", "book.pdf", "--no-solutions", "--solution", "key.pdf")
    kt.booklet(boards, tmp_path / "same.pdf", solutions=False)
    assert (tmp_path / "book.pdf").read_bytes() == (tmp_path / "same.pdf").read_bytes()
    assert list(kt.load_all(tmp_path / "key.pdf")) == tours


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("3x4 --count 17 --difficulty easy", 3, "gave up after 16 of 17"),
        ("5 --count 0", 2, "from 1 to 1,000"),
        ("5 --count 2 -o a.png", 2, "format for a booklet"),
        ("5 --count 2 -o a.pdf --pixels 99", 2, "not for a booklet"),
        ("5 --no-solutions", 2, "is for a booklet"),
    ],
)
def test_the_commands_refusals(command, tmp_path, line, code, words):
    result = command("puzzle", *line.split())
    assert result.returncode == code and words in result.stderr and not list(tmp_path.iterdir())


def test_grades_or_why_there_is_none(command, tmp_path):
    kt.puzzle(6, difficulty="hard").save(tmp_path / "a.txt")
    kt.Board(4).save(tmp_path / "b.txt")
    kt.Board(5).save(tmp_path / "c.txt")
    assert command("grade", "a.txt").stdout == "hard\n"
    result = command("grade", "a.txt", "b.txt", "c.txt", "d.txt")
    wanted = (
        r"a.txt: hard\nb.txt: no tour: .*\nc.txt: .*several solutions.*\nd.txt: cannot read.*\n"
    )
    assert re.fullmatch(wanted, result.stdout) and result.returncode == 2


def test_a_puzzle_as_text_does_not_wait_for_numpy(command):
    imports = command("puzzle", 6, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "knighttour._counting.puzzles" in imports and "numpy" not in imports
