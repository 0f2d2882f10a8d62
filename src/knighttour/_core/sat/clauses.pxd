"""Literals, clauses and the lists that hold them."""

from libc.stdlib cimport realloc

from ..bits cimport u8, u32

ctypedef u32 Variable   # from 1
ctypedef u32 Literal    # twice its variable, and one more if it is negated; 0 for none
ctypedef u32 Reference  # a clause's place in the store; 0 for none

cdef enum Kind:
    GIVEN
    EXCLUSIVE  # given, and at most one of its literals is true too
    LEARNT

cdef struct Clause:
    # Its literals follow. The first two are watched, and if it has implied one, that is the first.
    u32 size
    u8 kind
    u8 is_idle  # it has had no part in a conflict since the last reduction

cdef enum:
    HEADER = 2  # words

cdef struct Words:
    u32* items
    u32 size
    u32 room

cdef struct Watcher:
    Literal blocker  # another of the clause's literals: if that is true, it need not be read
    Reference clause


cdef inline Literal positive(Variable variable) noexcept nogil:
    return 2 * variable


cdef inline Literal negated(Literal literal) noexcept nogil:
    return literal ^ 1


cdef inline Variable variable_of(Literal literal) noexcept nogil:
    return literal >> 1


cdef inline bint is_positive(Literal literal) noexcept nogil:
    return not literal & 1


cdef inline Literal* literals_of(Clause* clause) noexcept nogil:
    return <Literal*>(clause + 1)


cdef inline u32* extend(Words* words, u32 count) noexcept nogil:
    """The place of so many more words, or NULL if there is no memory for them."""
    cdef size_t room = (<size_t>words.size + count) * 3 // 2 + 4
    cdef u32* items
    if words.size + count > words.room:
        items = <u32*>realloc(words.items, room * sizeof(u32)) if room >> 30 == 0 else NULL
        if items == NULL:
            return NULL
        words.items, words.room = items, room
    words.size += count
    return words.items + words.size - count
