cdef struct Block:
    Block* previous
    void* apart  # the data, if it does not follow this header


cdef class Arena:
    cdef Block* newest

    cdef void* zeroed(self, size_t count, size_t size) except NULL
    cdef void* unset(self, size_t count, size_t size) except NULL
    cdef void* dense(self, size_t count, size_t size) except NULL
