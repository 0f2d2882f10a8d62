"""What was released keeps working. Each folder here was written by `record.py` at that commit."""

import json
import pickle
from pathlib import Path

import pytest
from effort import sample
from oracle import check
from release import record

import knighttour as kt

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/promises.json"))
each_release = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)

SHAPES = {
    "full": {"rows": 3, "cols": 4},
    "holed": {"rows": 3, "cols": 4, "holes": [(0, 0)]},
    "long": {"rows": 3, "cols": 100},
    "giraffe": {"rows": 9, "cols": 10, "leaper": (1, 4)},
}


def promised(folder, section):
    return json.loads((folder / "promises.json").read_text())[section]


def check_saved(tour, name, folder):
    assert check(tour, **SHAPES[name]).board == kt.Board(**SHAPES[name])
    assert record.digest(tour.path.tolist()) == promised(folder, "paths")[name]


@pytest.mark.parametrize(
    "file",
    sorted(file for folder in FOLDERS for file in folder.iterdir() if file.stem in SHAPES),
    ids=lambda file: f"{file.parent.name}/{file.name}",
)
def test_files_open_whole(file):
    name, hides_holes = file.stem, file.name in ("holed.moves", "holed.csv")
    board = kt.Board(**SHAPES[name]) if hides_holes else None
    check_saved(kt.load(file, board), name, file.parent)


@each_release
def test_pickles_open(folder):
    values = pickle.loads((folder / "values.pickle").read_bytes())
    for name in promised(folder, "paths"):
        check_saved(values[name], name, folder)
    assert values["board"] == kt.Board(3, 4, holes=[(0, 0)], clues={2: (2, 1)})
    bad, none, wrong, limit = values["errors"]
    assert (type(bad), none.reason, wrong.step) == (kt.InputError, "why", 3)
    assert (str(limit), limit.stats) == ("gave up", kt.Stats("dfs", 9, 2, 0.5))


@each_release
def test_names_and_parameters_remain(folder):
    now = record.names()
    for name, parameters in promised(folder, "names").items():
        by_position = [each for each in parameters if each[1] != "KEYWORD_ONLY"]
        assert now[name][: len(by_position)] == by_position, name
        assert [each for each in parameters if each not in now[name]] == [], name
        added = [each for each in now[name] if each not in parameters]
        assert all(each[2] is not None or each[1] == "VAR_KEYWORD" for each in added), name


@pytest.mark.parametrize("command", record.COMMANDS)
def test_flags_remain(command):
    flags = {flag for folder in FOLDERS for flag in promised(folder, "flags").get(command, [])}
    assert flags and flags <= set(record.flags(command))


def promises_of(section, name):
    return {promised(folder, section).get(name) for folder in FOLDERS} - {None}


@pytest.mark.parametrize("name", record.SOLVERS)
def test_arguments_keep_their_tours(name):
    leaper = SHAPES.get(name, {}).get("leaper", (1, 2))
    found = record.outcomes(
        name, lambda tour, **asked: check(tour, tour.rows, tour.cols, leaper=leaper, **asked)
    )
    assert promises_of("tours", name) == {record.digest(found)}


@pytest.mark.parametrize("name", record.LISTS)
def test_lists_keep_their_order(name):
    (size, options), tours = record.LISTS[name], record.listed(name)
    asked = {key: value for key, value in options.items() if key != "symmetry"}
    for tour in sample(tours, 20):
        check(tour, *size, **asked)
    assert promises_of("lists", name) == {record.digest(tour.path.tolist() for tour in tours)}
