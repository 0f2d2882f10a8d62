"""The report on one piece of work, with its limits, its progress and Ctrl-C."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX

from .bits cimport CHECKED, clock_seconds, cpu_level

from .._errors import SearchLimitError, Stats, plural
from .._system.interrupts import main_interrupt

cdef extern from "pythread.h":
    unsigned long this_thread "PyThread_get_thread_ident"()

cdef double REPORT_SECONDS = 0.05
cdef double GRACE_SECONDS = 0.04  # for a helper to give up by itself, and say where it stood


def is_checked_build():
    return CHECKED


def cpu_variant():
    """The name of the build of the hot loops that runs here."""
    return ("baseline", "avx2", "avx512")[cpu_level()]


@cython.final
cdef class Watch:
    def __init__(self, max_nodes=None, timeout=None, progress=None):
        self.method, self.threads, self.started = "auto", 1, clock_seconds()
        self.max_nodes = UINT64_MAX if max_nodes is None else min(max_nodes, UINT64_MAX)
        self.deadline = INFINITY if timeout is None else self.started + timeout
        self.next_report = self.started + REPORT_SECONDS
        self.progress = progress

    @property
    def seconds(self):
        return clock_seconds() - self.started

    @property
    def has_timeout(self):
        return self.deadline < INFINITY

    def stats(self):
        return tuple.__new__(Stats, (self.method, self.nodes, self.backtracks, self.seconds))

    def gave_up(self, str where):
        stats = self.stats()
        return SearchLimitError(
            f"gave up at {where} after {plural(stats.nodes, 'node')} and {stats.seconds:.3g} s, "
            "without an answer",
            stats,
        )

    cpdef int check(self) except -1:
        """Raise if the work must stop, and report progress if it is time to."""
        PyErr_CheckSignals()
        cdef bint is_helper = self.waiter and self.waiter != this_thread()
        if self.abandoned:
            raise KeyboardInterrupt
        if self.nodes >= self.max_nodes and (is_helper or not self.waiter):
            raise self.gave_up("the node limit")
        cdef double now = clock_seconds()
        if now >= self.deadline + (GRACE_SECONDS if self.waiter and not is_helper else 0):
            raise self.gave_up("the time limit")
        if is_helper:
            return 0
        if not self.has_looked:  # one from before the work began is no reason to stop
            self.has_looked, self.old_interrupt = True, main_interrupt()
        if now >= self.next_report:
            self.next_report = now + REPORT_SECONDS
            interrupt = main_interrupt()
            if interrupt is not None and interrupt is not self.old_interrupt:
                raise KeyboardInterrupt
            if self.progress is not None:
                self.progress(self.stats())
        return 0
