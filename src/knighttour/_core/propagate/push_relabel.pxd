from .two_factor cimport TwoFactor


cdef bint push_downhill(TwoFactor factor) noexcept nogil
