"""Runs searches under the stack scorer: the slot scorer with a summary of the stack added.

The network's three layers are called with all that a step needs at once, across the sentences.
"""

from libc.math cimport tanhf
from libc.string cimport memcpy
from libcpp.vector cimport vector

from gardenpath.cy_ext.forest cimport KNOWN, Entry, Forest, Stand, Subtree, forest_of
from gardenpath.cy_ext.schedule cimport Job, Schedule
from gardenpath.cy_ext.search cimport Search
from gardenpath.cy_ext.slots cimport SlotScorer, SlotWeights
from gardenpath.cy_ext.state cimport NONE

import numpy as np

cdef enum:
    HYPOTHESES_AT_ONCE = 600  # so that their vectors stay in the cache


cdef class StackWeights:
    """`layers` has `compose`, `push` and `read`; see `gardenpath.scorers.stack.StackScorer`."""

    cdef readonly SlotWeights slots
    cdef readonly object system
    cdef readonly bint generative
    cdef object layers
    cdef const float[:, ::1] open_nodes
    cdef const float[::1] empty
    cdef int size

    def __cinit__(self, SlotWeights slots not None, layers, labels not None, empty not None):
        self.slots, self.system, self.generative = slots, slots.system, slots.generative
        self.layers, self.size = layers, slots.width
        self.open_nodes, self.empty = np.tanh(labels[:, 0]), empty
        if (
            labels.shape != (1 + 2 * slots.system.n_labels, 2, self.size)
            or empty.shape != (2 * self.size,)
            or slots.n_vectors <= slots.system.n_word_slots
        ):
            raise ValueError("the scorer's weights do not fit each other")

    def run(self, list searches not None, projected):
        """Take each search as far as it can go. Each has its column of words."""
        cdef SlotScorer scorer = SlotScorer(self.slots, projected)
        cdef list held = [scorer.own(search, i) for i, search in enumerate(searches)]
        cdef list forests = [None] * len(held)
        cdef const float[:, ::1] summaries
        cdef Schedule plan
        cdef Search search
        cdef int column, started = 0
        moving = []
        while moving or started < len(held):
            plan, going = Schedule(forests), []
            for column in moving:
                if self.ask(plan, held[column], column):
                    going.append(column)
            while started < len(held) and len(going) * held[started].width < HYPOTHESES_AT_ONCE:
                if self.ask(plan, held[started], started):
                    going.append(started)
                started += 1
            if not plan.states.empty():
                summaries = self.summarise(plan, scorer.projected)
                scorer.summaries = &summaries[0, 0]
            for column in going:
                search = held[column]
                search.score(scorer, column)
                search.select()
            moving = going

    cdef bint ask(self, Schedule plan, Search search, int column) except -1:
        if not search.gather():
            if search.ended:  # its vectors are much larger than its states
                search.notes = plan.forests[column] = None
            return False
        plan.forests[column] = forest_of(search)
        for hypothesis in search.beam:
            if hypothesis.count >= search.fewest:
                plan.add(column, hypothesis.state)
        return True

    cdef summarise(self, Schedule plan, const float[:, :, ::1] projected):
        cdef size_t level
        self.fill_leaves(plan, projected)
        for level in range(1, plan.subtrees.size()):
            self.compose(plan.forests, plan.subtrees[level])
        for level in range(plan.entries.size()):
            self.push(plan.forests, plan.entries[level])
        inputs = np.empty((plan.states.size(), 3 * self.size), np.float32)
        cdef float[:, ::1] rows = inputs
        cdef Forest forest
        cdef Stand stand
        cdef size_t i
        for i in range(plan.states.size()):
            forest = plan.forests[plan.states[i].column]
            stand = forest.stands[plan.states[i].number]
            top = NONE if stand.top == NONE else forest.entries[stand.top].subtree
            self.copy(&rows[i, 0], self.of_entry(forest, stand.top))
            self.copy(&rows[i, self.size], self.of_subtree(forest, top))
            self.copy(&rows[i, 2 * self.size], self.of_subtree(forest, stand.front))
        return shaped(self.layers.read(inputs), plan.states.size(), self.size)

    cdef fill_leaves(self, Schedule plan, const float[:, :, ::1] projected):
        cdef int k, offset = self.slots.system.n_word_slots * self.size
        cdef const float* word
        cdef float* target
        cdef Forest forest
        cdef Subtree tree
        for job in plan.subtrees[0]:
            forest = plan.forests[job.column]
            tree, target = forest.subtrees[job.number], self.for_subtree(forest, job.number)
            if tree.word == NONE:
                self.copy(target, &self.open_nodes[tree.label + 1, 0])
                continue
            word = &projected[tree.word, job.column, offset]
            for k in range(self.size):
                target[k] = tanhf(word[k])

    cdef compose(self, list forests, vector[Job]& jobs):
        labels = np.empty(jobs.size(), np.int32)
        children = np.zeros((jobs.size(), 3 * self.size), np.float32)
        cdef int[::1] numbers = labels
        cdef float[:, ::1] rows = children
        cdef const float* child
        cdef float* mean
        cdef float share
        cdef Forest forest
        cdef Subtree tree
        cdef size_t i
        cdef int j, k
        for i in range(jobs.size()):
            forest = forests[jobs[i].column]
            tree, mean = forest.subtrees[jobs[i].number], &rows[i, 2 * self.size]
            numbers[i], share = tree.label + 1, 1.0 / tree.count
            for j in range(tree.first, tree.first + tree.count):
                child = self.of_subtree(forest, forest.children[j])
                for k in range(self.size):
                    mean[k] += share * child[k]
            self.copy(&rows[i, 0], self.of_subtree(forest, forest.children[tree.first]))
            self.copy(&rows[i, self.size], child)
        rows = shaped(self.layers.compose(labels, children), jobs.size(), self.size)
        for i in range(jobs.size()):
            self.copy(self.for_subtree(forests[jobs[i].column], jobs[i].number), &rows[i, 0])

    cdef push(self, list forests, vector[Job]& jobs):
        relations = np.empty(jobs.size(), np.int32)
        inputs = np.empty((jobs.size(), 2 * self.size), np.float32)
        cells = np.empty((jobs.size(), self.size), np.float32)
        cdef int[::1] numbers = relations
        cdef float[:, ::1] rows = inputs, cell_rows = cells
        cdef const float* below
        cdef float* target
        cdef Forest forest
        cdef Entry entry
        cdef size_t i
        for i in range(jobs.size()):
            forest = forests[jobs[i].column]
            entry = forest.entries[jobs[i].number]
            numbers[i], below = entry.relation + 1, self.of_entry(forest, entry.below)
            self.copy(&rows[i, 0], self.of_subtree(forest, entry.subtree))
            self.copy(&rows[i, self.size], below)
            self.copy(&cell_rows[i, 0], below + self.size)
        hidden, cells = self.layers.push(relations, inputs, cells)
        rows = shaped(hidden, jobs.size(), self.size)
        cell_rows = shaped(cells, jobs.size(), self.size)
        for i in range(jobs.size()):
            forest = forests[jobs[i].column]
            forest.entries[jobs[i].number].level = KNOWN
            target = room(forest.entry_vectors, jobs[i].number, 2 * self.size)
            self.copy(target, &rows[i, 0])
            self.copy(target + self.size, &cell_rows[i, 0])

    cdef inline void copy(self, float* target, const float* source) noexcept:
        memcpy(target, source, self.size * sizeof(float))

    cdef float* for_subtree(self, Forest forest, int number) except NULL:
        forest.subtrees[number].level = KNOWN
        return room(forest.subtree_vectors, number, self.size)

    cdef const float* of_subtree(self, Forest forest, int number) except NULL:
        return &self.empty[0] if number == NONE else room(forest.subtree_vectors, number, self.size)

    cdef const float* of_entry(self, Forest forest, int number) except NULL:
        if number == NONE:
            return &self.empty[0]
        return room(forest.entry_vectors, number, 2 * self.size)


cdef inline float* room(vector[float]& vectors, size_t number, size_t size) except NULL:
    if vectors.size() < (number + 1) * size:
        vectors.resize((number + 1) * size)
    return &vectors[number * size]


cdef shaped(array, size_t count, int size):
    if array.shape != (count, size):
        raise ValueError("the stack's layers do not fit the scorer")
    return array
