cimport cython
from libc.stdlib cimport realloc

from ..bits cimport u8, u32, u64
from ..frontier.states cimport State
from ..frontier.tally cimport Tally
from .groups cimport PADDING, Group, bytes_in, write_head

cdef struct Buffer:
    u8* data
    size_t used, room
    bint has_failed  # for want of memory


@cython.final
cdef class Output:
    cdef Buffer buffer
    cdef u64 states, groups

    cdef void write_tally(self, State pattern, const Tally* by_rank) noexcept nogil
    cdef list deal(self, State steady, u32 parts)

    cdef inline void rewind(self) noexcept nogil:
        self.buffer.used = self.states = self.groups = 0

    cdef inline u8* begin_group(self, Group group) noexcept nogil:
        """Return where its entries go, or NULL if they need not."""
        cdef u8* head = extend(&self.buffer, bytes_in(group)) if group.size else NULL
        self.states, self.groups = self.states + group.size, self.groups + (group.size > 0)
        return write_head(head, group) if head else NULL


cdef inline u8* extend(Buffer* buffer, size_t size) noexcept nogil:
    """With padding after it; or NULL."""
    cdef size_t needed = buffer.used + size + PADDING
    cdef u8* data
    if needed > buffer.room:
        if not (data := <u8*>realloc(buffer.data, needed + needed // 4)):
            buffer.has_failed = True
            return NULL
        buffer.data, buffer.room = data, needed + needed // 4
    buffer.used += size
    return buffer.data + buffer.used - size
