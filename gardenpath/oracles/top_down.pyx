"""The top-down oracle, which is static: it reads the gold tree off in preorder.

Where more brackets begin at a word than the system may open, the outermost are left out.
"""

from libcpp.vector cimport vector

from gardenpath.oracles.static cimport StaticOracle
from gardenpath.transitions.top_down cimport FINISH, GENERATE, REDUCE


cdef class TopDownOracle(StaticOracle):
    serves = ("rnng",)

    def __cinit__(self, *arguments):
        cdef vector[int] ends  # of the open nodes
        cdef int word, index, first, last = 0, cap = self.system.most_opened
        for word in range(self.length):
            first = last
            while last < <int>self.gold.size() and self.gold[last].first == word:
                last += 1
            for index in range(min(last, first + cap) - 1, first - 1, -1):
                self.steps.push_back(self.system.n_moves + self.gold[index].label)
                ends.push_back(self.gold[index].second)
            self.steps.push_back(GENERATE)
            while not ends.empty() and ends.back() <= word + 1:
                self.steps.push_back(REDUCE)
                ends.pop_back()
        if self.length:
            self.steps.push_back(FINISH)
