"""What import-linter and the compiler cannot see of the core."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from knighttour._core.watch import is_checked_build

CORE = Path(__file__).parents[2] / "src/knighttour/_core"
SOURCES = sorted(CORE.rglob("*.pyx"))
MAY_USE = {
    "best": {"construct", "measure", "propagate"},
    "construct": {"patch", "propagate"},
    "counting": {"frontier"},
    "experiments": {"search"},
    "frontier": {"proofs", "propagate"},
    "listing": {"propagate", "search"},
    "local": {"propagate"},
    "longest": {"frontier", "patch", "propagate"},
    "passes": {"measure", "search"},
    "patch": {"proofs", "propagate"},
    "proofs": {"propagate"},
    "sat": {"propagate"},
    "search": {"propagate"},
    "symmetric": {"propagate"},
    "uncrossed": {"best"},
}


def test_cimports_point_one_way():
    sources = [*SOURCES, *CORE.rglob("*.pxd")]
    uses = {
        (source.parent.name, folder)
        for source in sources
        for folder in re.findall(r"from \.+([a-z]\w*)\.\w+ c?import", source.read_text())
    }
    assert uses == {(user, folder) for user, folders in MAY_USE.items() for folder in folders}


def test_no_folder_has_over_twelve_modules():
    for package in CORE.parent.rglob("__init__.py"):
        files = (file for file in package.parent.iterdir() if file.suffix[:3] in (".py", ".px"))
        assert len({file.stem for file in files} - {"__init__"}) <= 12, package.parent


def test_holes_do_not_load_the_clue_engine():
    code = "import knighttour as kt, sys; board = kt.Board(6, holes=['a1', 'b1'])\n"
    code += "kt.solve(board), kt.solve(board, method='pruned'), next(kt.tours(board))\n"
    loaded = subprocess.check_output([sys.executable, "-c", code + "print(*sys.modules)"]).split()
    assert b"knighttour._core.propagate.two_factor" in loaded
    assert b"knighttour._core.propagate.step_sets" not in loaded


@pytest.mark.skipif(not is_checked_build(), reason="for `make sanitize`")
@pytest.mark.parametrize("call", ["square(25)", "step(0, 5)", "fill_squares(bytearray(16), 24)"])
def test_the_checked_build_stops_at_a_broken_invariant(call):
    code = f"import knighttour; knighttour.solve(5)._route.{call}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.returncode and "broken invariant" in run.stderr


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free threading")
def test_no_module_turns_the_gil_back_on():
    names = [".".join(s.with_suffix("").relative_to(CORE.parents[1]).parts) for s in SOURCES]
    code = f"import sys, {', '.join(names)}; print(sys._is_gil_enabled())"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False"]
