"""`make fuzz`: whatever the bytes, the readers may raise only the package's own errors."""

import contextlib
import io
import sys
from pathlib import Path

import atheris
from spellings import SPELLINGS

with atheris.instrument_imports(include=["knighttour"]):
    import knighttour as kt
    from knighttour._board import shape_of
    from knighttour._io.read import tour_file
    from knighttour._io.read.board import puzzle  # noqa: F401
    from knighttour._io.read.tour_file import read_tours

tour_file._WORTH_STREAMING = 200  # or no input would be long enough for those readers

BOARDS = [None, shape_of(3, 4), shape_of(kt.Board(3, holes=["b2"])), shape_of(10**9)]
MARKS = [None, "0", "-", ""]
GIVEN = [{}] * 4 + [{"leaps": ((0, 1),)}, {"leaps": ((1, 4),)}, {"wrap": "klein"}, {"layers": 2}]


def read(data):
    """The last byte picks the flags."""
    flags, data = data[-1] if data else 0, data[:-1]
    mark = MARKS[flags // 4 % 4]
    assert list(read_tours(io.BytesIO(data), BOARDS[flags % 4], mark, GIVEN[flags // 16 % 8]))
    with contextlib.suppress(kt.InputError):
        kt.Board.parse(data.decode("utf-8", "replace"), mark)


def write_seeds(folder):
    tour = kt.solve(3, 4)
    seeds = [spell(tour.grid.tolist(), list(tour)) for spell in SPELLINGS.values()]
    seeds += [tour.render(name) for name in ("steps", "csv", "json", "npy")]
    seeds += [tour.render("svg")[:300], tour.render("png")[:300], tour.render("gif")[:1000]]
    for options in {}, {"wrap": "mobius"}, {"layers": 2, "holes": [(0, 0, 0)]}:
        other = kt.solve(kt.Board(2, 3, leaper=(0, 1), **options), longest=True)
        seeds += [other.render(name) for name in ("grid", "moves", "steps", "csv", "json", "npy")]
        seeds += [other.render("svg")[:300], str(other.board)]
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(
            (seed.encode() if isinstance(seed, str) else seed) + b"\0"
        )


if __name__ == "__main__":
    write_seeds(Path("build/fuzz"))
    atheris.Setup([*sys.argv, "-artifact_prefix=build/", "build/fuzz"], read)
    atheris.Fuzz()
