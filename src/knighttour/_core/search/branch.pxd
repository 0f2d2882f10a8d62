"""Visits every node of a small branch of the plain search, many paths at a time.

A branch without a tour has the same nodes in any order. Its squares are numbered afresh, at
most 16 of each colour, so that a path is three 16-bit sets and a vector holds many paths.
"""

from ..bits cimport u16, u32, u64

cdef extern from "search/branch.h" nogil:
    const size_t BATCH "KT_BATCH"

    ctypedef struct Level "kt_level":
        u16* untried
        u16* free_here
        u16* free_next
        size_t size

    ctypedef void (*Step "kt_batch_step")(Level*, Level*, size_t, const u16*, u16) noexcept nogil
    Step best_step "kt_best_batch_step"()
    u32 slot_of "kt_slot_of"(u16 bit)

cdef enum:
    PER_COLOUR = 16
    DEEPEST = 2 * PER_COLOUR

cdef enum Verdict:
    UNSEEN
    BARREN      # it holds no tour, and all of its nodes are counted
    TOO_BIG
    HOLDS_TOUR

cdef struct Branch:
    # Its first move is to colour 0. Depths count from there.
    u16 neighbours[2][PER_COLOUR]  # by colour, and by `slot_of` a square's bit
    u16 allowed[DEEPEST + 1]       # by depth, the squares that may stand there
    u16 first_moves
    u16 finishers                  # where a tour may end
    u32 length                     # that a path in it can have at most
    u32 by_depth[DEEPEST]          # its nodes
    u64 nodes
    Verdict verdict


cdef inline Verdict exhaust(Branch* branch, Level* levels, Step step, u64 limit) noexcept nogil:
    """Work on the deepest level that has a full batch, or else on the shallowest."""
    cdef u32 shallowest = 0, depth
    cdef u64 nodes = 0
    cdef size_t count
    for depth in range(1, branch.length + 1):
        levels[depth].size = branch.by_depth[depth - 1] = 0
    levels.untried[0], levels.size, depth = branch.first_moves, 1, 0
    levels.free_here[0] = levels.free_next[0] = 0xFFFF
    while depth < branch.length:
        if depth + 1 == branch.length and can_reach(levels + depth, branch.finishers):
            return HOLDS_TOUR
        count = min(levels[depth].size, BATCH)
        step(
            levels + depth, levels + depth + 1, count,
            branch.neighbours[depth & 1], branch.allowed[depth + 1],
        )
        nodes += count
        branch.by_depth[depth] += count
        if nodes >= limit:
            return TOO_BIG
        depth += 1
        while depth > shallowest and levels[depth].size < BATCH:
            depth -= 1
        while depth < branch.length and not levels[depth].size:
            shallowest = depth = depth + 1
    branch.nodes = nodes
    return BARREN


cdef inline bint can_reach(const Level* level, u16 squares) noexcept nogil:
    cdef size_t index
    for index in range(level.size):
        if level.untried[index] & squares:
            return True
    return False
