"""Roll-outs: walk through a training sentence and record what to learn at each step."""

from libc.limits cimport INT_MAX
from libc.stdint cimport uint8_t, uint64_t
from libcpp.vector cimport vector

from gardenpath.cy_ext.oracle cimport Oracle
from gardenpath.cy_ext.sampling cimport SampledSearch
from gardenpath.cy_ext.state cimport State

import numpy as np

cdef enum:
    # Exact oracles are polynomial, not linear, so longer sentences follow the static one.
    LONGEST_EXPLORED = 400

cpdef enum Verdict:
    ILLEGAL
    COSTLY
    BEST


cdef class Rollout(SampledSearch):
    """A search that any scorer can run. It notes the states that have something to teach."""

    cdef Oracle oracle
    cdef bint explore
    cdef vector[int] costs, choices
    cdef vector[uint8_t] verdicts
    cdef readonly vector[int] lessons
    cdef readonly vector[int] drawings  # for a generative model, the lesson that draws each word
    cdef readonly int visited

    @staticmethod
    def along(Oracle oracle not None, bint explore, uint64_t seed, bint generative=False):
        """Follow the static oracle or, with `explore`, sample from the scorer."""
        cdef Rollout rollout = Rollout(oracle.system, 1, True, generative)
        rollout.forgetful = False
        rollout.oracle, rollout.random = oracle, seed
        rollout.explore = explore and not generative and oracle.length <= LONGEST_EXPLORED
        if not rollout.explore:
            rollout.fewest = INT_MAX
        rollout.costs.resize(oracle.system.n_actions)
        rollout.choices.resize(oracle.system.n_actions * generative)
        return rollout.start(oracle.length)

    cdef int select(self) except -1 nogil:
        cdef const State* state = &self.arena[self.beam[0].state]
        cdef const int* actions = self.actions.data()
        cdef int* costs = self.costs.data()
        cdef int i, action, place = 0, count = self.beam[0].count
        if self.oracle is None or self.oracle.length != self.length:
            with gil:
                raise ValueError("a roll-out needs the oracle of its sentence")
        if count == 1 and not self.generative:
            return self.take(0)
        if self.explore:
            self.oracle.fill_costs(self.arena.data(), state, actions, count, costs)
            self.record(count)
            return SampledSearch.select(self)
        action = self.oracle.gold_action(self.arena.data(), state, actions, count, costs)
        for i in range(count):
            costs[i] = actions[i] != action
            if not costs[i]:
                place = i
        if self.generative and action == self.system.word_move:
            self.drawings.push_back(self.lessons.size())
        self.record(count)
        return self.take(place)

    cdef int record(self, int count) except -1 nogil:
        cdef const State* state = &self.arena[self.beam[0].state]
        cdef int i, worst = 0, n_choices = 0
        if self.generative:
            n_choices = self.system.choices(self.arena.data(), state, self.choices.data())
            worst = n_choices > 1 or self.actions[0] == self.system.word_move
        self.visited += 1
        for i in range(count):
            worst = max(worst, self.costs[i])
        if not worst:
            return 0
        self.lessons.push_back(self.beam[0].state)
        cdef size_t offset = self.verdicts.size()
        self.verdicts.resize(offset + self.system.n_actions)
        for i in range(n_choices):
            self.verdicts[offset + self.choices[i]] = COSTLY
        for i in range(count):
            self.verdicts[offset + self.actions[i]] = COSTLY if self.costs[i] else BEST
        return 0

    def verdict_array(self):
        """uint8 [lessons, actions]."""
        verdicts = (<const char*>self.verdicts.data())[:self.verdicts.size()]
        return np.frombuffer(verdicts, np.uint8).reshape(-1, self.system.n_actions)
