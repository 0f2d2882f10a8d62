from .two_factor cimport Cover


cdef bint push_downhill(Cover cover) noexcept nogil
