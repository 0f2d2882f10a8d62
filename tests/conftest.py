import gc
import os
import subprocess
import sys

import pytest
from effort import IS_LONG
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The oracles make millions of small containers, and each full collection walks all of pytest.
gc.set_threshold(100_000)
if not IS_LONG:  # numpy's idle threads spin for a tenth of a second in each process that we start
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure(config):
    config.addinivalue_line("markers", "measures_memory: cannot run under AddressSanitizer")
    config.addinivalue_line("markers", "slow: for `make test-long`")


def pytest_collection_modifyitems(config, items):
    if not IS_LONG:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture
def command(tmp_path):
    """Run the command line in a folder of its own."""

    def run(*arguments, input="", env=None, **options):
        result = subprocess.run(
            [sys.executable, "-m", "knighttour", *map(str, arguments)],
            input=input,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            timeout=120,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        assert "Traceback" not in result.stderr
        return result

    return run


def viewers():
    """Start viewers, each as (process, address), and stop them afterwards."""
    started = []

    def start(*arguments):
        line = [sys.executable, "-m", "knighttour", "view", "--no-browser", "-q", *arguments]
        started.append(subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
        return started[-1], started[-1].stdout.readline().strip()

    yield start
    for process in started:
        process.kill()
        process.communicate()


viewer = pytest.fixture(viewers, name="viewer")
shared_viewer = pytest.fixture(viewers, name="shared_viewer", scope="module")
