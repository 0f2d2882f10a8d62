cimport cython

from .bits cimport u64


@cython.final
cdef class Watch:
    cdef public str method  # the engine at work
    cdef public u64 nodes, backtracks
    cdef readonly u64 max_nodes
    cdef double started, deadline, next_report
    cdef object progress
    cdef int interrupts_seen

    cpdef int check(self) except -1
