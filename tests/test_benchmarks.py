"""`make bench` fails when it should."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"


@pytest.mark.parametrize(("figure", "verdict", "code"), [(1, "met", 0), (3, "SHORT", 1)])
def test_a_missed_target_fails_the_run(tmp_path, figure, verdict, code):
    for name in "conftest.py", "measure.py":
        shutil.copy(BENCHMARKS / name, tmp_path)
    (tmp_path / "test_it.py").write_text(
        f"def test(report): report.at_most('it', {figure}, 2, 's')"
    )
    line = [sys.executable, "-m", "pytest", "--disable-plugin-autoload"]
    run = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == code and verdict in run.stdout
