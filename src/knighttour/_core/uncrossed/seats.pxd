"""A state of the sweep has a *seat* for each vertex of its frontier: eight seats to a `Bench`."""

from ..bits cimport i32, u8, u32, u64

cdef enum:
    MOST_BENCHES = 8
    MOST_SEATS = 8 * MOST_BENCHES
    MOST_ARCS = 8  # of a vertex
    # What a seat's code says of its vertex:
    FRESH = 0      # it has no edge yet
    FULL = 1       # it has both
    PAIRED = 0x80  # plus a seat: it is one tip of a path, and that seat the other
    TAIL = 0xC0    # it is the tip of a path from an end

cdef extern from *:
    """
    #define KT_LOW_BITS 0x0101010101010101ULL
    #define KT_HIGH_BITS 0x8080808080808080ULL
    """
    const u64 LOW_BITS "KT_LOW_BITS"    # of each byte
    const u64 HIGH_BITS "KT_HIGH_BITS"

cdef struct Bench:
    # A byte a seat.
    u64 codes
    u64 open  # the arcs that it may still take

cdef struct State:
    i32 links
    i32 skipped  # vertices
    i32 score
    u32 past     # its parent's number, and below that a byte for the arcs that it took
    u32 ends     # that are still to place
    u32 kind     # the beam keeps some of each
    Bench benches[MOST_BENCHES]  # a state is stored with only those in use

cdef struct Seated:
    # An arc at the seat of its source.
    u8 seat
    u8 bit


cdef inline int code_at(const State* state, int seat) noexcept nogil:
    return state.benches[seat // 8].codes >> seat % 8 * 8 & 255


cdef inline void set_code(State* state, int seat, u64 code) noexcept nogil:
    state.benches[seat // 8].codes ^= (code ^ code_at(state, seat)) << seat % 8 * 8


cdef inline u32 open_at(const State* state, int seat) noexcept nogil:
    return state.benches[seat // 8].open >> seat % 8 * 8 & 255


cdef inline u64 bit_of(Seated arc) noexcept nogil:
    """Within its bench."""
    return <u64>arc.bit << arc.seat % 8 * 8


cdef inline u64 with_any(u64 bytes) noexcept nogil:
    """The high bit of each byte that is not 0."""
    return ((bytes & ~HIGH_BITS) + ~HIGH_BITS | bytes) & HIGH_BITS


cdef inline u64 with_several(u64 bytes) noexcept nogil:
    """The same for each that has two bits or more."""
    return with_any(bytes & (bytes | HIGH_BITS) - LOW_BITS)
