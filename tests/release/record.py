"""What a release promises, and `python record.py COMMIT.zip` to write that down with it."""

import hashlib
import inspect
import json
import pickle
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import knighttour as kt

FORMATS = ["grid", "steps", "moves", "csv", "json", "npy", "svg", "png", "gif", "html"]
FORMATS += ["pdf", "tikz"]
COMMANDS = ["solve", "compare", "view", "verify", "count", "list", "puzzle"]

SMALL = [(5, 5), (3, 7), (4, 6), (5, 6), (6, 6)]
MIDDLE = [*SMALL, (8, 8), (7, 9), (12, 12), (16, 16)]
LARGE = [*MIDDLE, (17, 20), (3, 100), (90, 4), (5, 71), (6, 40), (101, 77), (300, 300)]
SEEDS = [None, 0, 1, 7, -5, 2**64 - 1, 2**70]
# Each method, with the sizes on which it is quick and the seeds that it takes.
SOLVERS = {
    "auto": ({}, LARGE, SEEDS),
    "blocks": ({"method": "blocks"}, LARGE, SEEDS),
    "dfs": ({"method": "dfs"}, [*SMALL, (7, 7), (9, 9)], [None]),
    "pruned": ({"method": "pruned"}, MIDDLE, [None]),
    "heuristic edge": ({"method": "heuristic"}, [*MIDDLE, (101, 77)], SEEDS),
    "heuristic order": ({"method": "heuristic", "ties": "order"}, [*MIDDLE, (40, 30)], [None]),
    "heuristic random": ({"method": "heuristic", "ties": "random"}, MIDDLE, SEEDS),
    "heuristic pohl": ({"method": "heuristic", "ties": "pohl"}, MIDDLE, [None, 1]),
    "pruned wirth": ({"method": "pruned", "order": "wirth"}, MIDDLE, [None]),
    "random": ({"method": "random"}, [*MIDDLE, (3, 100), (101, 77)], [None, 7, "text"]),
    "uniform": ({"method": "uniform"}, [*SMALL[:-1], (3, 14)], [None, 7, "text"]),
    "half-turn": ({"symmetry": "half-turn"}, [*MIDDLE, (3, 100), (101, 77)], [None, 1]),
    "quarter-turn": ({"symmetry": "quarter-turn"}, [(6, 6), (10, 10), (50, 50)], [None, 1]),
    "mirror": ({"symmetry": "mirror"}, [(5, 6), (10, 7), (33, 50)], [None, 1]),
    "giraffe": ({"leaper": (1, 4)}, [(9, 10), (10, 10), (50, 61)], [None, 1]),
    **{
        f"{method}, {name}": ({"method": method, **shape}, sizes, seeds)
        for name, shape, sizes in [
            ("wazir", {"leaper": (0, 1)}, [(4, 5), (6, 4)]),
            ("holes", {"holes": [(1, 0), (2, 0)]}, [(4, 7), (6, 5)]),
        ]
        for method, seeds in [
            ("dfs", [None]),
            ("pruned", [None]),
            ("heuristic", [None, 1]),
            ("random", [None, 7]),
            ("uniform", [None, 7]),
        ]
    },
    "heuristic, zebra": ({"method": "heuristic", "leaper": (2, 3)}, [(10, 10)], [None, 1]),
    "random, giraffe": ({"method": "random", "leaper": (1, 4)}, [(10, 10), (40, 41)], [None, 7]),
}
PUZZLES = [(5, "easy", False), (6, "medium", True), (8, "hard", False), (10, "medium", False)]
LISTS = {
    "3x8": ((3, 8), {}),
    "5x5": ((5, 5), {}),
    "4x6 to a corner": ((4, 6), {"end": (3, 5)}),
    "closed 6x6": ((6, 6), {"closed": True}),
    "closed 6x6 from inside": ((6, 6), {"closed": True, "start": (2, 3)}),
    "closed 3x12 to an end": ((3, 12), {"closed": True, "end": (1, 5)}),
    "8x8": ((8, 8), {}),
    "closed 8x8": ((8, 8), {"closed": True}),
    "4x10": ((4, 10), {}),
    "6x7 with a half-turn": ((6, 7), {"symmetry": "half-turn"}),
}


def digest(items):
    return hashlib.sha256(repr(list(items)).encode()).hexdigest()[:16]


def digest_of_path(tour):
    """`digest(tour.path.tolist())`, without making the lists."""
    path = tour.render("json").partition('"path": ')[2].partition("]]")[0] + "]]"
    return hashlib.sha256(path.replace(",", ", ").encode()).hexdigest()[:16]


def shape_in(name):
    return {key: value for key, value in SOLVERS[name][0].items() if key in ("leaper", "holes")}


def outcomes(name, checked=lambda tour, **wanted: tour):
    options, sizes, seeds = SOLVERS[name]
    shape = shape_in(name)
    options = {key: value for key, value in options.items() if key not in shape}
    for rows, cols in sizes:
        far, inside = (rows - 1, cols - 1), (rows // 2, cols // 2)
        asked = [{}, {"start": inside}, {"closed": True}, {"end": far}, {"end": (0, 1)}]
        asked += [{"start": (0, 2), "end": far}, {"start": far, "closed": True}]
        for wanted in asked:
            for seed in seeds:
                is_sure = name in ("auto", "blocks", "random", "uniform")
                limit = {} if is_sure else {"max_nodes": 10**6 // rows}
                try:
                    tour = kt.solve(
                        kt.Board(rows, cols, **shape), seed=seed, **options, **wanted, **limit
                    )
                    yield digest_of_path(checked(tour, **wanted))
                except (kt.NoTourError, kt.SearchLimitError) as error:
                    yield type(error).__name__


def listed(name):
    size, options = LISTS[name]
    return [tour for tour, _ in zip(kt.tours(*size, **options), range(10_000), strict=False)]


def puzzles():
    return [kt.puzzle(n, difficulty=level, closed=closed, seed=n) for n, level, closed in PUZZLES]


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def names():
    """Each public name and member, with its parameters if it is a function."""
    found = {name: getattr(kt, name) for name in kt.__all__}
    for kind in kt.Board, kt.Tour:
        found |= {f"{kind.__name__}.{n}": getattr(kind, n) for n in dir(kind) if n[0] != "_"}
    found["Board"] = kt.Board.__init__
    return {n: parameters(v) if inspect.isroutine(v) else [] for n, v in found.items()}


def flags(command):
    line = [sys.executable, "-m", "knighttour", command, "--help"]
    options = subprocess.check_output(line, text=True).partition("examples:")[0]
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", options)))


def saved_tours():
    holed = kt.Board(3, 4, holes=[(0, 0)])
    boards = {"full": (3, 4), "holed": holed, "long": (3, 100)}
    boards["giraffe"] = kt.Board(9, 10, leaper="giraffe")
    return {name: kt.solve(board) for name, board in boards.items()}


def pickled_values():
    errors = [kt.InputError("bad"), kt.NoTourError("why"), kt.InvalidTourError("wrong", 3)]
    errors.append(kt.SearchLimitError("gave up", kt.Stats("dfs", 9, 2, 0.5)))
    board = kt.Board(3, 4, holes=[(0, 0)], clues={2: (2, 1)})
    return {"board": board, "errors": errors, "rows": kt.compare([5], ["dfs"]), **saved_tours()}


def record(folder):
    tours = saved_tours()
    for name in "full", "holed", "giraffe":
        for format in FORMATS:
            look = {"pixels": 128} if name == "giraffe" and format in ("png", "gif") else {}
            tours[name].save(folder / f"{name}.{format}", format, **look)
    (folder / "values.pickle").write_bytes(pickle.dumps(pickled_values()))
    promises = {
        "names": names(),
        "flags": {command: flags(command) for command in COMMANDS},
        "paths": {name: digest(tour.path.tolist()) for name, tour in tours.items()},
        "tours": {name: digest(outcomes(name)) for name in SOLVERS},
        "lists": {name: digest(t.path.tolist() for t in listed(name)) for name in LISTS},
        "puzzles": {"clues": digest(sorted(board.clues.items()) for board in puzzles())},
    }
    (folder / "promises.json").write_text(json.dumps(promises, indent=1))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(folder))
        with zipfile.ZipFile(sys.argv[1], "x", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(Path(folder).iterdir()):
                archive.write(file, file.name)
