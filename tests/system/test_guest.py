"""A good guest: in the host's signals, files, limits and conventions."""

import errno
import io
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from oracle import check

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.watch import Watch
from knighttour._engines.blocks import Blocks
from knighttour._model.options import Options
from knighttour._model.task import read_task
from knighttour._system import cgroups, files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and files")

PROGRAM = [sys.executable, "-m", "knighttour"]


def start(line, **options):
    def by_default():
        for number in signal.SIGINT, signal.SIGHUP:
            signal.signal(number, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(line, preexec_fn=by_default, **{**pipes, **options})


HANDLERS = """
import ctypes, os, signal, threading, time, knighttour as kt
handler = ctypes.pythonapi.PyOS_getsig
handler.restype = ctypes.c_void_p
before = handler(signal.SIGINT)
threading.Timer(0.1, kt.compare, [8, "dfs"], {"timeout": 0.6}).start()
os.system("sleep 0.4")
time.sleep(0.5)
print(handler(signal.SIGINT) == before)
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("interrupted")
"""


def test_the_hosts_signal_handlers_stay():
    assert start([sys.executable, "-c", HANDLERS]).communicate()[0] == b"True\ninterrupted\n"


@pytest.mark.parametrize(
    "work",
    [
        "asyncio.run(asyncio.to_thread(kt.solve, 10, method='dfs'))",
        "threading.Thread(target=lambda: kt.solve(10, method='dfs')).start(); time.sleep(60)",
    ],
)
def test_ctrl_c_reaches_other_threads(work):
    code = f"import asyncio, threading, time, knighttour as kt; print(flush=True)\n{work}"
    with start([sys.executable, "-c", code]) as process:
        try:
            process.stdout.readline()
            time.sleep(0.7)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


def test_an_old_interrupt_stops_no_new_work():
    from concurrent.futures import ThreadPoolExecutor

    try:
        raise KeyboardInterrupt
    except KeyboardInterrupt:
        with ThreadPoolExecutor(1) as pool:
            error = pool.submit(kt.solve, 10, method="dfs", timeout=0.3).exception()
    assert isinstance(error, kt.SearchLimitError)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"])
def test_standard_output_by_name_is_appended_to(command, tmp_path, name):
    (tmp_path / "log").write_text("keep\n")
    with open(tmp_path / "log", "a") as log:
        command(5, "-o", name, "--format", "moves", stdout=log)
    assert (tmp_path / "log").read_text() == "keep\n" + kt.solve(5).render("moves")


def test_overwriting_syncs_and_keeps_the_owner_and_links(tmp_path, monkeypatch):
    file, calls = tmp_path / "tour.txt", []
    file.write_text("old")
    owner = (12, 34) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(file, *owner)
    replace = os.replace
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("sync"))
    monkeypatch.setattr(os, "replace", lambda *names: calls.append("rename") or replace(*names))
    kt.solve(5).save(file)
    assert calls == ["sync", "rename"] and (file.stat().st_uid, file.stat().st_gid) == owner
    os.link(file, tmp_path / "twin.txt")
    kt.solve(3, 4).save(file)
    check(kt.load(tmp_path / "twin.txt"), 3, 4)


@pytest.mark.parametrize("old", ["x", "x" * 1000])
def test_a_mounted_file_on_a_disk_without_a_size(tmp_path, monkeypatch, old):
    def busy(*names):
        raise OSError(errno.EBUSY, "Device or resource busy")

    monkeypatch.setattr(os, "replace", busy)
    nothing = shutil.disk_usage(tmp_path)._replace(total=0, used=0, free=0)
    monkeypatch.setattr(files.shutil, "disk_usage", lambda _: nothing)
    (tmp_path / "tour.txt").write_text(old)
    kt.solve(5).save(tmp_path / "tour.txt")
    assert [file.read_text() for file in tmp_path.iterdir()] == [kt.solve(5).render()]


@pytest.mark.parametrize("name", ["new/", "missing/tour.txt", "tour.csv.xz"])
def test_a_bad_name_is_refused_before_the_search(command, tmp_path, name):
    result = command(10, "--method=dfs", "--timeout=5", "--format=csv", "-o", name)
    assert result.returncode == 2 and "cannot write" in result.stderr and not os.listdir(tmp_path)


def test_a_hang_up_clears_the_draft_away(tmp_path):
    with start([*PROGRAM, "10000", "-o", tmp_path / "tour.csv"]) as process:
        while process.poll() is None and not any(f.stat().st_size for f in tmp_path.iterdir()):
            time.sleep(0.002)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == 129 and not os.listdir(tmp_path)


def test_being_terminated_shows_the_cursor_again():
    import pty

    ours, theirs = pty.openpty()
    terminal = {"stderr": theirs, "env": {**os.environ, "TERM": "xterm"}}
    with start([*PROGRAM, "10", "--method=dfs", "--timeout=60"], **terminal) as process:
        shown = b""
        while shown.count(b"\x1b[?25l") < 2 and b"in 2 s" not in shown:
            shown += os.read(ours, 65536)
        process.terminate()
    os.write(theirs, b"done")
    while not shown.endswith(b"done"):
        shown += os.read(ours, 65536)
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l") >= 0


def test_exit_codes_survive_broken_outputs(tmp_path):
    (tmp_path / "wrong").write_text("a1 b3 c5 c6")
    with open("/dev/full", "w") as full:
        codes = [start([*PROGRAM, size], stderr=full).wait() for size in "540"]
    reader, writer = os.pipe()
    os.close(reader)
    codes += [
        start([*PROGRAM, "verify", *[tmp_path / "wrong"] * n], stdout=writer).wait() for n in (1, 2)
    ]
    assert codes == [0, 1, 2, 1, 1]


def test_rules_for_each_start_are_cheap_and_watched():
    board = kt.Board(200, holes=[(198, 197), (197, 1)])
    with pytest.raises(kt.SearchLimitError, match="node limit"):
        kt.solve(board, method="heuristic", max_nodes=10, timeout=20)


def test_a_long_phase_is_left_behind():
    seen = []
    with pytest.raises(kt.SearchLimitError, match="time limit") as error:
        kt.solve(2000, method="pruned", timeout=0.1, progress=seen.append)
    assert seen and error.value.stats.nodes == 0  # which it is until the first cover is whole


def test_joints_that_never_fit_ask_for_a_report():
    """The rules refuse this task, so only a fault could bring it here."""
    task = read_task(shape_of(3, 30), (0, 0), (0, 2), False)
    with pytest.raises(kt.SearchLimitError, match="please report"):
        Blocks(task, Options("auto")).advance(Watch(), 1)


@pytest.mark.parametrize(
    "tree",
    [
        {
            "self": "0::/slurm/job/step",
            "slurm/memory.max": "1000",
            "slurm/memory.current": "700",
            "slurm/memory.stat": "anon 500\nactive_file 60\ninactive_file 40",
            "slurm/job/memory.max": "max",
            "slurm/job/memory.current": "5",
            "slurm/job/cpu.max": "250000 100000",
            "slurm/job/step/cpu.max": "max 100000",
        },
        {
            "self": "5:memory:/docker/abc\n4:cpu,cpuacct:/job\n0::/",
            "memory/memory.limit_in_bytes": "1000",
            "memory/memory.usage_in_bytes": "600",
            "cpu/cpu.cfs_quota_us": "-1",
            "cpu/cpu.cfs_period_us": "100000",
            "cpu/job/cpu.cfs_quota_us": "300000",
            "cpu/job/cpu.cfs_period_us": "100000",
        },
        {
            "self": "5:memory:/my job: one\n4:cpu:/my job: one\n",
            "memory/my/memory.limit_in_bytes": "10",
            "memory/my/memory.usage_in_bytes": "0",
            "memory/my job: one/memory.limit_in_bytes": "1000",
            "memory/my job: one/memory.usage_in_bytes": "900",
            "memory/my job: one/memory.stat": "total_active_file 200\ntotal_inactive_file 100",
            "cpu/my job: one/cpu.cfs_quota_us": "300000",
            "cpu/my job: one/cpu.cfs_period_us": "100000",
        },
    ],
)
def test_nested_control_groups(tmp_path, monkeypatch, tree):
    for name, text in tree.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cgroups, "ROOT", str(tmp_path))
    monkeypatch.setattr(cgroups, "MEMBERSHIP", str(tmp_path / "self"))
    assert (min(cgroups.memory_left()), min(cgroups.cpu_quotas())) == (400, 3)


def test_huge_tours_are_told_apart():
    tours = [kt.solve(10**6, end=end) for end in ((5, 6), (999_999, 0), (500_000, 500_001))]
    assert [one == other for one in tours for other in tours].count(True) == 3
    # The same tour from other arguments.
    loop = kt.solve(300, closed=True)
    same = [kt.solve(300, closed=True, seed=seed) for seed in range(20)]
    assert [loop == tour for tour in same] == [np.array_equal(loop.grid, t.grid) for t in same]


@pytest.mark.slow
def test_sparse_and_reversed_windows():
    tour = kt.solve(10**9)
    part = tour.window(slice(7, 8), slice(None, None, 256))
    assert part.shape == (1, 3_906_250) and part[0, 3_000_001] == tour.index((7, 768_000_256)) + 1
    near = tour.window(slice(0, 70), slice(0, 9000))
    assert np.array_equal(tour.window(slice(69, None, -3), slice(8999, None, -5)), near[::-3, ::-5])
    with pytest.raises(kt.InputError, match="chunks are past the limit"):
        kt.solve(10**8).to_dask()
    assert np.array_equal(tour.to_dask(50, (slice(0, 70), slice(0, 90))).compute(), near[:, :90])


@pytest.mark.parametrize("holes", [[], ["a1", "b1"]])
@pytest.mark.parametrize("leaper", [(1, 2), (0, 1)])
def test_npy_is_as_numpy_writes_it_but_for_spaces(tmp_path, holes, leaper):
    """Readers in other languages refuse a comment in the header, and any byte after the data."""
    tour, file = kt.solve(kt.Board(6, 120, holes=holes, leaper=leaper)), io.BytesIO()
    np.save(file, tour.grid)
    ours, numpys = tour.render("npy"), file.getvalue()
    assert (ours[:128].replace(b" ", b""), ours[128:]) == (
        numpys[:128].replace(b" ", b""),
        numpys[128:],
    )
    assert (ours == numpys) == (not holes and leaper == (1, 2))
    tour.save(tmp_path / "tour.npy")
    assert kt.load(tmp_path / "tour.npy").board == tour.board


def test_other_spacing_in_an_npy_header_marks_no_hole(tmp_path):
    ours = kt.solve(kt.Board(6, holes=["a1", "b1"])).render("npy")
    (tmp_path / "padded.npy").write_bytes(ours[:127].replace(b"}", b" ")[:-1] + b"}" + ours[127:])
    with pytest.raises(kt.InvalidTourError, match="stops early"):
        kt.load(tmp_path / "padded.npy")


@pytest.mark.skipif(not shutil.which("qpdf") and not os.environ.get("CI"), reason="needs qpdf")
@pytest.mark.parametrize("option", ["--linearize", "--object-streams=generate", "--qdf"])
@pytest.mark.parametrize("side", [6, 300])
def test_a_pdf_keeps_its_tour_through_qpdf(tmp_path, option, side):
    tour = check(kt.solve(side), side, side)
    tour.save(tmp_path / "ours.pdf")
    subprocess.run(["qpdf", option, tmp_path / "ours.pdf", tmp_path / "theirs.pdf"], check=True)
    assert kt.load(tmp_path / "theirs.pdf") == tour


def test_no_silent_copy():
    if np.lib.NumpyVersion(np.__version__) >= "2.0.0":
        with pytest.raises(ValueError, match="needs a copy"):
            np.array(kt.solve(5), "f8", copy=False)
    assert np.array(kt.solve(5), "f8").dtype == float


@pytest.mark.slow
def test_a_users_script_passes_strict_mypy(tmp_path):
    api = pytest.importorskip("mypy.api")
    (tmp_path / "script.py").write_text(
        "import knighttour as kt\ntour = kt.solve(8, order='wirth', method='dfs')\n"
        "names: list[str] = tour.render('moves').split()\npng: bytes = tour.render('png')\n"
        "nodes: int = kt.compare([6])[0].nodes\nwrong: bytes = tour.render()\n"
    )
    cache = Path(__file__).parents[2] / ".mypy_cache/script"
    words = ["--strict", "--follow-imports=silent", "--config-file=", f"--cache-dir={cache}"]
    report = api.run([*words, str(tmp_path / "script.py")])[0]
    assert "Found 1 error" in report and "script.py:6" in report


@pytest.mark.slow
def test_plots_ignore_a_notebooks_backend(command, tmp_path):
    notebook = {"MPLBACKEND": "module://missing.backend_inline"}
    for backend in notebook, {"MPLBACKEND": "inline"}:
        assert command("compare", 5, "--plot", "plot.svg", env=backend).returncode == 0


def test_no_text_browser_without_a_display(tmp_path):
    (tmp_path / "lynx").write_text(f"#!/bin/sh\necho > {tmp_path}/opened\n")
    (tmp_path / "lynx").chmod(0o755)
    with start([*PROGRAM, "view"], env={"PATH": str(tmp_path), "TERM": "xterm"}) as process:
        assert process.stdout.readline().startswith(b"http")
        time.sleep(0.5)
        process.kill()
    assert not (tmp_path / "opened").exists()
