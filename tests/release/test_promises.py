"""What was released keeps working. Each archive here was written by `record.py` at that commit."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest
from effort import sample
from oracle import check
from release import record

import knighttour as kt

RELEASES = {file.stem: zipfile.Path(file) for file in sorted(Path(__file__).parent.glob("*.zip"))}
each_release = pytest.mark.parametrize("release", RELEASES)

SHAPES = {
    "full": {"rows": 3, "cols": 4},
    "holed": {"rows": 3, "cols": 4, "holes": [(0, 0)]},
    "long": {"rows": 3, "cols": 100},
    "giraffe": {"rows": 9, "cols": 10, "leaper": (1, 4)},
}


def promised(release, section):
    return json.loads((RELEASES[release] / "promises.json").read_text()).get(section, {})


def check_saved(tour, name, release):
    assert check(tour, **SHAPES[name]).board == kt.Board(**SHAPES[name])
    assert record.digest(tour.path.tolist()) == promised(release, "paths")[name]


@pytest.mark.parametrize(
    ("release", "saved"),
    [
        (release, file.name)
        for release, archive in RELEASES.items()
        for file in archive.iterdir()
        if file.name.partition(".")[0] in SHAPES
    ],
)
def test_files_open_whole(tmp_path, release, saved):
    file = tmp_path / saved
    file.write_bytes((RELEASES[release] / saved).read_bytes())
    board = kt.Board(**SHAPES[file.stem]) if saved in ("holed.moves", "holed.csv") else None
    check_saved(kt.load(file, board), file.stem, release)


@each_release
def test_pickles_open(release):
    values = pickle.loads((RELEASES[release] / "values.pickle").read_bytes())
    for name in promised(release, "paths"):
        check_saved(values[name], name, release)
    assert values["board"] == kt.Board(3, 4, holes=[(0, 0)], clues={2: (2, 1)})
    bad, none, wrong, limit = values["errors"]
    assert (type(bad), none.reason, wrong.step) == (kt.InputError, "why", 3)
    assert (str(limit), limit.stats) == ("gave up", kt.Stats("dfs", 9, 2, 0.5))
    for row in values.get("rows", []):
        assert row == kt.compare([5], ["dfs"])[0]._replace(seconds=row.seconds)
        assert (row.start, row.status) == ((0, 0), "solved")


@each_release
def test_names_and_parameters_remain(release):
    now = record.names()
    for name, parameters in promised(release, "names").items():
        by_position = [each for each in parameters if each[1] != "KEYWORD_ONLY"]
        assert now[name][: len(by_position)] == by_position, name
        assert [each for each in parameters if each not in now[name]] == [], name
        added = [each for each in now[name] if each not in parameters]
        assert all(each[2] is not None or each[1] == "VAR_KEYWORD" for each in added), name


@pytest.mark.parametrize("command", record.COMMANDS)
def test_flags_remain(command):
    flags = {flag for release in RELEASES for flag in promised(release, "flags").get(command, [])}
    assert flags and flags <= set(record.flags(command))


def promises_of(section, name):
    return {promised(release, section).get(name) for release in RELEASES} - {None}


@pytest.mark.parametrize("name", record.SOLVERS)
def test_arguments_keep_their_tours(name):
    shape = record.shape_in(name)
    found = record.outcomes(
        name, lambda tour, **asked: check(tour, tour.rows, tour.cols, **shape, **asked)
    )
    assert promises_of("tours", name) == {record.digest(found)}


@pytest.mark.parametrize("name", record.LISTS)
def test_lists_keep_their_order(name):
    (size, options), tours = record.LISTS[name], record.listed(name)
    asked = {key: value for key, value in options.items() if key != "symmetry"}
    for tour in sample(tours, 20):
        check(tour, *size, **asked)
    assert promises_of("lists", name) == {record.digest(tour.path.tolist() for tour in tours)}


def test_seeds_keep_their_puzzles():
    clues = (sorted(board.clues.items()) for board in record.puzzles())
    assert promises_of("puzzles", "clues") == {record.digest(clues)}
