from libcpp.vector cimport vector

from gardenpath.cy_ext.state cimport State

cdef enum:
    MAX_SLOTS = 16  # word slots and value slots together
    BUCKETS = 12


cdef class System:
    # Actions 0..n_moves-1 are the moves; action n_moves + i picks label i.
    cdef readonly object codec
    cdef readonly int n_moves, n_labels, n_actions
    cdef readonly int n_word_slots, n_value_slots, n_values
    # With which a generative model draws the next word, and the end. NONE if it cannot be one.
    cdef readonly int word_move, end_move

    # Write the legal actions, the one that a gold derivation prefers first, and return how
    # many there are: none exactly when the state is final. All that a system learns about the
    # unread words is whether there are any, which is what makes it usable on a stream.
    cdef int legal(
        self, const State* states, const State* state, bint at_end, int* actions
    ) noexcept nogil

    # Carry out a legal action on `state`, a fresh copy of the state it is taken from.
    cdef void apply(self, const State* states, State* state, int action) noexcept nogil

    # What a scorer should look at: positions of words, none beyond the buffer's front, and
    # small values (labels, buckets) from NONE up to n_values - 2. NONE stands for absent.
    cdef void slots(
        self, const State* states, const State* state, int* words, int* values
    ) noexcept nogil

    # For a generative model. It draws the end of the sentence as it does a word, so it chooses
    # among all the actions that are legal with or without words left.
    cdef int choices(self, const State* states, const State* state, int* actions) noexcept nogil
    # And it may look only at the words that it has drawn.
    cdef int drawn(self, const State* state) noexcept nogil

    # For each cell from the bottom up, whether it is a node that a later word has to verify.
    cdef list predicted(self, const State* states, const State* state)

    cdef int offer_labels(self, int first, int* actions) noexcept nogil
    cdef int extend(self, vector[State]& arena, int index, int action) except -1 nogil


cdef class Configuration:
    # A state as Python sees it.
    cdef readonly System system
    cdef readonly list words
    cdef int length  # the list of words could be changed
    cdef Configuration origin  # the initial configuration, which owns the arena
    cdef vector[State] arena
    cdef int index

    cdef const State* states(self) noexcept
    cdef vector[int] legal_actions(self) except *


cdef inline int bucket(int size) noexcept nogil:
    """A length on a roughly logarithmic scale, below BUCKETS."""
    if size < 6:
        return size
    return 6 + (size >= 8) + (size >= 11) + (size >= 16) + (size >= 24) + (size >= 40)
