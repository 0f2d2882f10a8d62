"""Collects each figure beside its target, prints them as one table, and fails if one is short."""

from __future__ import annotations

import pytest
from measure import Report

from knighttour._core.watch import cpu_variant

REPORT = Report()


@pytest.fixture
def report() -> Report:
    return REPORT


@pytest.fixture
def one_core(monkeypatch: pytest.MonkeyPatch) -> None:
    """For a race, since every peer runs on one."""
    monkeypatch.setenv("KNIGHTTOUR_THREADS", "1")


def pytest_sessionfinish(session: pytest.Session) -> None:
    if REPORT.is_short and not session.exitstatus:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    terminalreporter.section(f"targets (CPU variant: {cpu_variant()})")
    terminalreporter.write_line(REPORT.table())
