"""A search that remembers what each action's probability was."""

from libc.math cimport expf

from gardenpath.cy_ext.search cimport Hypothesis, Search, log_sum_exp


cdef class WatchedSearch(Search):
    cdef dict seen

    def __cinit__(self, *arguments):
        self.seen = {}
        self.forgetful = False

    cdef int select(self) except -1 nogil:
        cdef Hypothesis hypothesis
        cdef float total
        cdef int k
        for hypothesis in self.beam:
            if hypothesis.count:
                total = 0
                if not self.generative:
                    total = log_sum_exp(&self.scores[hypothesis.first], hypothesis.count)
                with gil:
                    self.seen[hypothesis.state] = {
                        self.actions[k]: expf(self.scores[k] - total)
                        if hypothesis.count >= self.fewest else 1
                        for k in range(hypothesis.first, hypothesis.first + hypothesis.count)
                    }
        return Search.select(self)

    def choices(self):
        """{legal action: probability} before each step of the best derivation."""
        cdef int state = self.beam[0].state
        found = []
        while state:
            state = self.at(state).previous
            found.append(self.seen[state])
        found.reverse()
        return found
