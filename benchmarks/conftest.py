"""Collects each figure beside its target, and prints them as one table."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from pathlib import Path

import pytest
from measure import Report

from knighttour._core.watch import cpu_variant

REPORT = Report()


@pytest.fixture
def report() -> Report:
    return REPORT


@pytest.fixture
def peer() -> Callable[[str], float | None]:
    """Figures of programs that are not in this repository; see docs/performance.md."""
    name = os.environ.get("KNIGHTTOUR_PEERS")
    figures: dict[str, float] = json.loads(Path(name).read_text()) if name else {}
    return figures.get


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    terminalreporter.section(f"targets (CPU variant: {cpu_variant()})")
    terminalreporter.write_line(REPORT.table())
