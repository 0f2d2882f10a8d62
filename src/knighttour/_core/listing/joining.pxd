"""Every Hamiltonian cycle of a graph of up to 64 nodes, by joining paths wherever choice is least.

The idea is Selby's, in the form of Knuth's SSHAM. A node is *bare* until it has an edge, then the
*tip* of a path, and then full. A tip takes just one more edge, so its choices exclude each other
and no edge is ever deleted. Here each set of nodes is a word, and so is each bit of their degrees.
"""

from libc.string cimport memcpy

from ..bits cimport bit, lowest_bit, prefer, u8, u32, u64, without_lowest
from .degrees cimport (
    Degrees, count_down, count_up, four_or_more, no_degrees, three_or_more, two_or_more,
)

cdef enum:
    NODES = 64

cdef struct Sets:
    u64 open         # not full
    u64 tips
    u64 beside_mate  # tips that are a neighbour of their path's other tip
    Degrees degrees  # each node's open neighbours

cdef struct Fork:
    Sets sets
    u64 untried
    u8 mate[NODES]  # a tip's other tip; a bare node itself
    u32 node
    u32 joins

cdef struct Join:
    u8 one
    u8 other
    u8 one_was_bare
    u8 other_was_bare

cdef struct Joining:
    u64 neighbours[NODES]
    u64 uncounted      # nodes that may have too many neighbours to count
    Fork forks[NODES + 2]
    int top            # -1 at the end
    Join trail[NODES]  # the edges of the cycle in hand
    u32 length         # their number
    u32 unchanged      # the first so many have stood since the user last set this
    u64 work           # joins so far


cdef inline void add_root(Joining* joining, u64 open, u64 tips, const u8* mate) noexcept nogil:
    """Search from this position too. It has some tip, but for one that is uncounted."""
    cdef Fork* fork = joining.forks + joining.top + 1
    cdef Sets* sets = &fork.sets
    cdef int node
    sets[0] = Sets(open, tips, 0, no_degrees())
    memcpy(fork.mate, mate, NODES)
    for node in range(NODES):
        if open >> node & 1:
            count_up(&sets.degrees, joining.neighbours[node])
            sets.beside_mate |= (joining.neighbours[node] >> mate[node] & 1) << node
    fork.node, fork.joins = lowest_bit(tips & ~joining.uncounted), 0
    fork.untried = joining.neighbours[fork.node] & open
    if open != bit(fork.node) | bit(mate[fork.node]):
        fork.untried &= ~bit(mate[fork.node])
    joining.top += fork.untried != 0


cdef inline bint next_cycle(Joining* joining, u64 limit) noexcept nogil:
    """False at the end, or when `work` has passed the limit."""
    cdef const u64* neighbours = joining.neighbours
    cdef Fork* fork
    cdef Sets sets
    cdef u64 choices, scarce
    cdef size_t node, other, joins
    while joining.top >= 0 and joining.work < limit:
        fork = joining.forks + joining.top
        sets, node, joins, other = fork.sets, fork.node, fork.joins, lowest_bit(fork.untried)
        joining.unchanged = min(joining.unchanged, joins)
        fork.untried = without_lowest(fork.untried)
        if fork.untried:
            memcpy((fork + 1).mate, fork.mate, NODES)
            fork += 1
        while True:
            joining.trail[joins] = edge_of(&sets, node, other)
            joins += 1
            joining.work += 1
            join(&sets, fork.mate, neighbours, node, other)
            if not without_lowest(without_lowest(sets.open)):
                joining.top = fork - joining.forks - 1
                if close(joining, &sets, joins):
                    return True
                break
            scarce = scarcest(&sets, joining.uncounted)
            if not scarce:
                joining.top = fork - joining.forks - 1
                break
            node = lowest_bit(scarce)
            choices = neighbours[node] & sets.open & ~bit(fork.mate[node])
            other = lowest_bit(choices)
            # A bare node with two neighbours takes both, so the first is no choice.
            choices = if_tip(&sets, node, without_lowest(choices))
            if choices:
                fork.sets, fork.untried, fork.node, fork.joins = sets, choices, node, joins
                memcpy((fork + 1).mate, fork.mate, NODES)
                fork += 1
    return False


cdef inline bint close(Joining* joining, const Sets* sets, size_t joins) noexcept nogil:
    """With at most two nodes open, which are then the tips of one path."""
    if sets.open:
        joining.trail[joins] = edge_of(
            sets, lowest_bit(sets.open), lowest_bit(without_lowest(sets.open))
        )
    joining.length = joins + (sets.open != 0)
    return not sets.open & ~sets.beside_mate


cdef inline Join edge_of(const Sets* sets, size_t one, size_t other) noexcept nogil:
    return Join(one, other, ~sets.tips >> one & 1, ~sets.tips >> other & 1)


cdef inline void join(
    Sets* sets, u8* mate, const u64* neighbours, size_t one, size_t other
) noexcept nogil:
    cdef size_t head = mate[one], tail = mate[other]
    cdef u64 both = bit(one) | bit(other), ends = bit(head) | bit(tail)
    mate[head], mate[tail] = tail, head
    count_down(
        &sets.degrees, if_tip(sets, one, neighbours[one]), if_tip(sets, other, neighbours[other])
    )
    sets.open ^= sets.tips & both
    sets.tips ^= both
    sets.beside_mate = sets.beside_mate & ~ends | ends & -(neighbours[head] >> tail & 1)


cdef inline u64 if_tip(const Sets* sets, size_t node, u64 nodes) noexcept nogil:
    return nodes & -(sets.tips >> node & 1)


cdef inline u64 scarcest(const Sets* sets, u64 uncounted) noexcept nogil:
    """The nodes with the fewest choices, of those that may be branched on; none at a dead end."""
    cdef u64 bare = sets.open & ~sets.tips & ~uncounted, tips = sets.tips & ~uncounted
    cdef u64 four = four_or_more(&sets.degrees), three = three_or_more(&sets.degrees)
    cdef u64 two = two_or_more(&sets.degrees), one = two | sets.degrees.ones
    cdef u64 apart = ~sets.beside_mate  # else one neighbour is of no use
    if bare & ~two | tips & ~(two | one & apart):
        return 0
    cdef u64 forced = bare & ~three | tips & ~(three | two & apart)
    return prefer(prefer(tips | forced, ~(four | three & apart)), forced)
