cdef class Arena:
    cdef void** newest

    cdef void* zeroed(self, size_t count, size_t size) except NULL
