"""The report on one piece of work, with its limits, its progress and Ctrl-C."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.signal cimport SIGINT, sig_atomic_t
from libc.stdint cimport UINT64_MAX

from .bits cimport CHECKED, clock_seconds, cpu_level

from .._errors import SearchLimitError, Stats

cdef extern from "Python.h":
    ctypedef void (*PyOS_sighandler_t)(int) noexcept nogil
    PyOS_sighandler_t PyOS_getsig(int number)
    PyOS_sighandler_t PyOS_setsig(int number, PyOS_sighandler_t handler)

cdef double REPORT_SECONDS = 0.05

cdef sig_atomic_t interrupts = 0
cdef PyOS_sighandler_t python_handler = NULL


def is_checked_build():
    return CHECKED


def cpu_variant():
    """The name of the build of the hot loops that runs here."""
    return ("baseline", "avx2", "avx512")[cpu_level()]


cdef void count_interrupt(int number) noexcept nogil:
    global interrupts
    interrupts += 1
    python_handler(number)


cdef bint share_interrupts() except -1:
    """Python tells only the main thread of Ctrl-C, so listen in for the others.

    A program that handles the signal itself is left alone.
    """
    global python_handler
    import signal
    import threading

    if threading.current_thread() is threading.main_thread():
        return False
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        return False
    if python_handler == NULL:
        python_handler = PyOS_getsig(SIGINT)
    PyOS_setsig(SIGINT, count_interrupt)
    return True


@cython.final
cdef class Watch:
    def __init__(self, max_nodes=None, timeout=None, progress=None):
        self.started = clock_seconds()
        self.max_nodes = UINT64_MAX if max_nodes is None else min(max_nodes, UINT64_MAX)
        self.deadline = INFINITY if timeout is None else self.started + timeout
        self.next_report = self.started + REPORT_SECONDS
        self.progress = progress
        self.interrupts_seen = -1

    @property
    def seconds(self):
        return clock_seconds() - self.started

    def stats(self):
        return tuple.__new__(Stats, (self.method, self.nodes, self.backtracks, self.seconds))

    def gave_up(self, str where):
        stats = self.stats()
        return SearchLimitError(
            f"gave up at {where} after {stats.nodes:,} nodes and {stats.seconds:.3g} s, "
            "without an answer",
            stats,
        )

    cpdef int check(self) except -1:
        """Raise if the work must stop, and report progress if it is time to."""
        PyErr_CheckSignals()
        if 0 <= self.interrupts_seen != interrupts:
            raise KeyboardInterrupt
        if self.nodes >= self.max_nodes:
            raise self.gave_up("the node limit")
        cdef double now = clock_seconds()
        if now >= self.deadline:
            raise self.gave_up("the time limit")
        if now >= self.next_report:
            self.next_report = now + REPORT_SECONDS
            self.interrupts_seen = interrupts if share_interrupts() else -1
            if self.progress is not None:
                self.progress(self.stats())
        return 0
