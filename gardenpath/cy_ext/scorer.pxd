from gardenpath.cy_ext.state cimport State


cdef class Scorer:
    # Scores the states of one batch of sentences, on one thread.
    cdef readonly int n_sentences
    cdef readonly int max_length
    cdef float floor  # a score below this is of no use to the search, and need not be exact

    # Write a score for each action. They need not be normalised.
    cdef void score(
        self,
        int sentence,
        int length,
        const State* states,
        const State* state,
        const int* actions,
        int count,
        float* scores,
    ) noexcept nogil
