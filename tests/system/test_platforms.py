"""What differs between systems; `make test-arm64` and `make test-windows` run this too."""

import os
import subprocess
import sys

import pytest
from oracle import check

import knighttour as kt
from knighttour._system.memory import available_memory

PROGRAM = [sys.executable, "-m", "knighttour"]


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "100000"], **pipes) as process:
        assert len(process.stdout.read(100)) == 100
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "w") as nowhere:
        run = subprocess.run([*PROGRAM, "5", "--format=npy", "-q"], stdout=nowhere)
    assert run.returncode == 0


def test_free_memory_is_measured():
    psutil = pytest.importorskip("psutil")
    assert 0 < available_memory() < 1.2 * psutil.virtual_memory().available


def test_saving_twice(tmp_path):
    for size in 6, 5:
        kt.solve(size).save(tmp_path / "tour.csv.gz")
    assert check(kt.load(tmp_path / "tour.csv.gz"), 5, 5) and len(os.listdir(tmp_path)) == 1
    assert (tmp_path / "tour.csv.gz").read_bytes()[:2] == b"\x1f\x8b"
