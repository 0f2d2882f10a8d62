from .cover cimport Cover


cdef bint push_downhill(Cover cover) noexcept nogil
