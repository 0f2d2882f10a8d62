"""Runs a job on several threads at once, without the GIL."""

cdef extern from "pythread.h" nogil:
    ctypedef void* Lock "PyThread_type_lock"
    Lock new_lock "PyThread_allocate_lock"()
    void free_lock "PyThread_free_lock"(Lock lock)
    int acquire "PyThread_acquire_lock"(Lock lock, bint wait)
    void release "PyThread_release_lock"(Lock lock)
    size_t start_thread "PyThread_start_new_thread"(void (*run)(void*) noexcept nogil, void* data)
    const size_t NO_THREAD "PYTHREAD_INVALID_THREAD_ID"

ctypedef void (*Work)(void* job, int member) noexcept nogil

cdef enum:
    MOST_MEMBERS = 64

cdef struct Member:
    Work work
    void* job
    int number
    Lock busy


cdef inline void serve(void* argument) noexcept nogil:
    cdef Member* member = <Member*>argument
    member.work(member.job, member.number)
    release(member.busy)


cdef inline void run_together(Work work, void* job, int members) noexcept nogil:
    """The caller is member 0. A thread may fail to start, so any member must do for all."""
    cdef Member helpers[MOST_MEMBERS]
    cdef Member* helper
    cdef int number, started = 0
    for number in range(1, members):
        helper = helpers + started
        helper[0] = Member(work, job, number, new_lock())
        if not helper.busy:
            break
        acquire(helper.busy, True)
        if start_thread(serve, helper) == NO_THREAD:
            release(helper.busy)
        started += 1
    work(job, 0)
    for number in range(started):
        acquire(helpers[number].busy, True)
        release(helpers[number].busy)
        free_lock(helpers[number].busy)
