"""The base of the scorers that search calls without the GIL."""


cdef class Scorer:
    """Says how good each action looks. A subclass overrides `score`; see scorer.pxd."""

    cdef void score(
        self,
        int sentence,
        int length,
        const State* states,
        const State* state,
        const int* actions,
        int count,
        float* scores,
    ) noexcept nogil:
        pass
