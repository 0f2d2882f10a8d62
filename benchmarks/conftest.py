"""Collects each figure beside its target, and prints them as one table."""

from __future__ import annotations

import pytest
from measure import Report

from knighttour._core.watch import cpu_variant

REPORT = Report()


@pytest.fixture
def report() -> Report:
    return REPORT


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    terminalreporter.section(f"targets (CPU variant: {cpu_variant()})")
    terminalreporter.write_line(REPORT.table())
