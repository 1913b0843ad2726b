from libc.math cimport expf, logf
from libcpp.vector cimport vector

from gardenpath.cy_ext.scorer cimport Scorer
from gardenpath.cy_ext.state cimport State
from gardenpath.cy_ext.system cimport System


cdef struct Hypothesis:
    int state
    int action  # while candidates compete: the action still to be applied to it, or NONE
    double score  # not kept by a beam of one
    int first  # its legal actions and their scores lie at [first, first + count)
    int count  # 0 while it waits for the others to reach the next word


cdef struct Moment:
    # A generative model's beam, right after a word.
    double log_mass  # of the words so far, in nats
    double entropy  # in nats
    int scored  # how many states were scored on the way from the word before
    bint changed  # whether the best hypothesis does not continue the one that was best then
    int best


cdef class Search:
    cdef readonly System system
    cdef readonly int width
    cdef readonly bint normalised
    cdef readonly bint generative
    cdef readonly int word_width  # the most hypotheses after a word
    cdef bint fast_track, forgetful
    cdef readonly int length  # the words that have arrived
    cdef bint ended  # whether those are all
    cdef int fewest  # a state with fewer legal actions is not worth scoring
    cdef public object notes  # a scorer may keep something here that has a `copy`
    cdef int renumbered  # from this one on, the states' numbers changed since the notes were made
    cdef int settled  # the states before this one keep their numbers
    cdef int scored
    cdef vector[Moment] after_words
    cdef int word  # every hypothesis has consumed this many words, or one more
    cdef vector[State] arena
    cdef vector[Hypothesis] beam  # best first
    cdef vector[Hypothesis] candidates, others
    cdef vector[int] actions
    cdef vector[float] scores

    cdef int reset(self, int length, bint ended) except -1 nogil
    # Find the legal actions of the hypotheses that move next. False when all are final, or wait
    # for a word that has not arrived.
    cdef bint gather(self) except -1 nogil
    cdef int legal(self, const State* state, int* actions) except -1 nogil
    cdef double floor(self) noexcept nogil
    cdef void score(self, Scorer scorer, int sentence) noexcept nogil
    # Keep the best successors under `scores`.
    cdef int select(self) except -1 nogil
    # In a beam of one, take the legal action in this place.
    cdef int take(self, int place) except -1 nogil
    cdef int choose(self) except -1 nogil
    cdef int choose_with_fast_track(self) except -1 nogil
    cdef int close_word(self) except -1 nogil
    cdef int forget(self) except -1 nogil
    # Gather, score and select for as long as there is something to do.
    cdef int run(self, Scorer scorer, int sentence) except -1 nogil
    cdef const State* at(self, int state) except NULL


cdef inline Search checked(search):
    if not isinstance(search, Search):
        raise TypeError(f"expected a search, not {type(search).__name__}")
    return <Search>search


cdef inline int best_of(const float* scores, int count) noexcept nogil:
    cdef int i, best = 0
    for i in range(1, count):
        if scores[i] > scores[best]:
            best = i
    return best


cdef inline float log_sum_exp(const float* scores, int count) noexcept nogil:
    cdef float total = 0, highest = scores[0], other = scores[count - 1]
    cdef int i
    for i in range(count // 2):  # two chains, which a processor works on at once
        highest, other = max(scores[2 * i], highest), max(scores[2 * i + 1], other)
    highest = max(highest, other)
    for i in range(count):
        # Below this a term is lost in a float's rounding.
        if scores[i] > highest - 17:
            total += expf(scores[i] - highest)
    return highest + logf(total)
