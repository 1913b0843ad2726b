"""Training on the beam: early update, with a loss that is normalised over whole prefixes.

The beam runs until the gold derivation falls out of it, or to the end. The loss there is minus the
log of the gold prefix's probability under a softmax over it and the beam. The search then starts
again from the gold prefix, so that all of a long sentence is learned from.

A derivation scores the sum of its steps, so the loss's gradient for a step is the probability of
the hypotheses that took it, less one if the gold derivation did. Only those weights are recorded.
"""

from libc.math cimport exp, fabs
from libcpp.vector cimport vector

from gardenpath.cy_ext.oracle cimport Oracle
from gardenpath.cy_ext.search cimport Hypothesis, Search
from gardenpath.cy_ext.slots cimport SlotScorer
from gardenpath.cy_ext.state cimport NONE, State
from gardenpath.cy_ext.system cimport MAX_SLOTS

import numpy as np

#: Most steps weigh less than this, and are not worth scoring again.
NEGLIGIBLE = 1e-3


cdef class BeamRollout(Search):
    """The steps whose scores should change, over a batch of training sentences."""

    cdef double negligible
    cdef vector[State] derivation
    cdef vector[double] gradient  # for the step that led to each state of the arena
    cdef vector[int] rows, taken
    cdef vector[float] weights

    def __cinit__(self, *arguments):
        self.normalised = False
        self.fewest = 1
        self.negligible = NEGLIGIBLE

    def walk(self, SlotScorer scorer not None, list oracles):
        cdef Oracle oracle
        cdef int sentence
        for sentence, oracle in enumerate(oracles):
            if oracle.system is not self.system:
                raise ValueError("the oracle serves another system")
            scorer.own(self.start(oracle.length), sentence)
            with nogil:
                self.follow(oracle, scorer, sentence)
                self.record(scorer, sentence)

    cdef int follow(self, Oracle oracle, SlotScorer scorer, int sentence) except -1 nogil:
        cdef Hypothesis gold
        cdef int k, action, place = 0, steps = 0
        oracle.derive(self.derivation)
        self.reset(oracle.length, True)
        self.gradient.clear()
        while self.gather():
            self.score(scorer, sentence)
            gold, action = self.beam[place], NONE
            if gold.count:
                steps += 1
                action = self.derivation[steps].action
                for k in range(gold.first, gold.first + gold.count):
                    if self.actions[k] == action:
                        gold.score += self.scores[k]
            self.select()
            place = self.place_of(gold.state, action)
            if place == NONE:
                if action != NONE:
                    gold.state = self.system.extend(self.arena, gold.state, action)
                self.beam.push_back(gold)
                self.add_loss(gold.state)
                self.beam.assign(1, Hypothesis(gold.state, NONE, 0, 0, 0))
                place = 0
        return self.add_loss(self.beam[place].state)

    cdef int place_of(self, int state, int action) noexcept nogil:
        """Where in the new beam a state's successor is, or the state itself if it waited."""
        cdef size_t i
        cdef int found
        for i in range(self.beam.size()):
            if self.beam[i].action == action:
                found = self.beam[i].state
                if (found if action == NONE else self.arena[found].previous) == state:
                    return i
        return NONE

    cdef int add_loss(self, int gold) except -1 nogil:
        cdef Hypothesis hypothesis
        cdef double total = 0, highest = self.beam[0].score
        self.gradient.resize(self.arena.size())
        for hypothesis in self.beam:
            total += exp(hypothesis.score - highest)
        for hypothesis in self.beam:
            self.gradient[hypothesis.state] += exp(hypothesis.score - highest) / total
        self.gradient[gold] -= 1
        return 0

    cdef int record(self, SlotScorer scorer, int sentence) except -1 nogil:
        cdef int rows[MAX_SLOTS]
        cdef int i, state, before
        for state in range(<int>self.arena.size() - 1, 0, -1):
            before = self.arena[state].previous
            self.gradient[before] += self.gradient[state]
            if fabs(self.gradient[state]) > self.negligible:
                for i in range(
                    scorer.find_rows(
                        sentence, self.length, self.arena.data(), &self.arena[before], rows
                    )
                ):
                    self.rows.push_back(rows[i])
                self.taken.push_back(self.arena[state].action)
                self.weights.push_back(self.gradient[state])
        return 0

    def arrays(self):
        """rows: int32 [steps, slots]; actions: int64 [steps]; weights: float32 [steps]."""
        rows = bytearray((<const char*>self.rows.data())[:self.rows.size() * sizeof(int)])
        n_slots = self.system.n_word_slots + self.system.n_value_slots
        return (
            np.frombuffer(rows, np.int32).reshape(-1, n_slots),
            np.array(self.taken, np.int64),
            np.array(self.weights, np.float32),
        )
