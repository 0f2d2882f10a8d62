cimport cython

from .bits cimport u32, u64


@cython.final
cdef class Watch:
    cdef public str method  # the engine at work
    cdef public u64 nodes, backtracks
    cdef public u32 threads  # the most that worked at once
    cdef readonly u64 max_nodes
    cdef double started, deadline, next_report
    cdef object progress
    cdef object old_interrupt
    cdef bint has_looked
    cdef public unsigned long waiter  # the thread that waits while a helper works, if any
    cdef public bint abandoned        # by that thread

    cpdef int check(self) except -1
