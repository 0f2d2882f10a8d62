"""Moves in order: their numbers, from the lowest bits up, under a leading 1."""

from ..moves cimport MOVE_BITS, QUEUE_WORDS, MoveWord

cdef struct MoveQueue:
    MoveWord words[QUEUE_WORDS]


cdef inline MoveQueue no_moves() noexcept nogil:
    cdef MoveQueue queue
    cdef int word
    for word in range(QUEUE_WORDS):
        queue.words[word] = word == 0
    return queue


cdef inline bint is_just(MoveQueue queue, MoveWord lowest) noexcept nogil:
    cdef MoveWord others = queue.words[0] ^ lowest
    cdef int word
    for word in range(1, QUEUE_WORDS):
        others |= queue.words[word]
    return not others


cdef inline bint is_empty(MoveQueue queue) noexcept nogil:
    return is_just(queue, 1)


cdef inline bint is_unarranged(MoveQueue queue) noexcept nogil:
    """All zeros: the first of a square's moves is on the path, and the others are all to come."""
    return is_just(queue, 0)


cdef inline int first_move(MoveQueue queue) noexcept nogil:
    return queue.words[0] & (1 << MOVE_BITS) - 1


cdef inline MoveQueue later_moves(MoveQueue queue) noexcept nogil:
    cdef int word
    for word in range(QUEUE_WORDS):
        queue.words[word] >>= MOVE_BITS
        if word + 1 < QUEUE_WORDS:
            queue.words[word] |= queue.words[word + 1] << 8 * sizeof(MoveWord) - MOVE_BITS
    return queue


cdef inline MoveQueue ahead_of(MoveQueue queue, int move) noexcept nogil:
    cdef MoveWord carry = move, old
    cdef int word
    for word in range(QUEUE_WORDS):
        old = queue.words[word]
        queue.words[word], carry = old << MOVE_BITS | carry, old >> 8 * sizeof(MoveWord) - MOVE_BITS
    return queue
