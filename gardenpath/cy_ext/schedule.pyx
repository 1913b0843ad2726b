"""Which vectors some states still lack, in levels that can each be computed at once."""

from gardenpath.cy_ext.forest cimport KNOWN, UNKNOWN, Entry, Stand, Subtree, forest_of
from gardenpath.cy_ext.state cimport NONE

import numpy as np


cdef class Schedule:
    def __cinit__(self, list forests not None):
        self.forests = forests
        self.subtrees.resize(1)

    cdef int add(self, int column, int state) except -1:
        cdef Forest forest = self.forests[column]
        cdef Stand stand = forest.stands.at(state)
        cdef vector[int] path
        cdef int number = stand.top, level
        self.states.push_back(Job(column, state))
        if stand.front != NONE:
            self.add_subtree(forest, column, stand.front)
        while number != NONE and forest.entries[number].level == UNKNOWN:
            path.push_back(number)
            number = forest.entries[number].below
        level = KNOWN if number == NONE else forest.entries[number].level
        while not path.empty():
            number, level = path.back(), level + 1
            path.pop_back()
            self.add_subtree(forest, column, forest.entries[number].subtree)
            forest.entries[number].level = level
            forest.entries[number].place = enter(self.entries, level, Job(column, number))
        return 0

    cdef int add_subtree(self, Forest forest, int column, int number) except -1:
        cdef Subtree* tree
        cdef int i, child, level
        cdef size_t before
        self.waiting.assign(1, number)
        while before := self.waiting.size():
            number = self.waiting.back()
            tree = &forest.subtrees[number]
            level = tree.count > 0
            for i in range(tree.count if tree.level == UNKNOWN else 0):
                child = forest.children[tree.first + i]
                level = max(level, forest.subtrees[child].level + 1)
                if forest.subtrees[child].level == UNKNOWN:
                    self.waiting.push_back(child)
            if self.waiting.size() == before:
                self.waiting.pop_back()
                if tree.level == UNKNOWN:
                    tree.level, tree.place = level, enter(self.subtrees, level, Job(column, number))
        return 0


cdef inline int enter(vector[vector[Job]]& levels, size_t level, Job job) except -1:
    if level >= levels.size():
        levels.resize(level + 1)
    levels[level].push_back(job)
    return levels[level].size() - 1


def from_scratch(list searches not None, list states not None):
    """For training: all that some states of each search need, as int32 arrays.

    Subtrees and entries are numbered level by level, after a row 0 that stands for none. The
    result is a list of arrays, and the number of levels of subtrees above the leaves:

        the leaves: [column, word, label]; for each level of subtrees, [label, count] and the
        children; for each level of entries, [subtree, relation, place of the one below]; and the
        states: [top entry, its subtree, front].
    """
    for search in searches:
        search.notes = None
    cdef Schedule plan = Schedule([forest_of(search) for search in searches])
    for column, numbers in enumerate(states):
        for number in numbers:
            plan.add(column, number)
    for search in searches:
        search.notes = None
    cdef vector[int] subtree_starts = starts(plan.subtrees), entry_starts = starts(plan.entries)
    cdef vector[int] rows, children
    cdef Forest forest
    cdef Subtree tree
    cdef Entry entry
    cdef Stand stand
    cdef Job job
    cdef size_t level
    cdef int i, below
    arrays = []
    for job in plan.subtrees[0]:
        tree = (<Forest>plan.forests[job.column]).subtrees[job.number]
        add_row(rows, job.column, tree.word, tree.label)
    arrays.append(taken(rows).reshape(-1, 3))
    for level in range(1, plan.subtrees.size()):
        for job in plan.subtrees[level]:
            forest = plan.forests[job.column]
            tree = forest.subtrees[job.number]
            rows.push_back(tree.label)
            rows.push_back(tree.count)
            for i in range(tree.first, tree.first + tree.count):
                children.push_back(row_of(forest, forest.children[i], subtree_starts))
        arrays += [taken(rows).reshape(-1, 2), taken(children)]
    for level in range(plan.entries.size()):
        for job in plan.entries[level]:
            forest = plan.forests[job.column]
            entry = forest.entries[job.number]
            below = 0 if entry.below == NONE else forest.entries[entry.below].place
            add_row(rows, row_of(forest, entry.subtree, subtree_starts), entry.relation, below)
        arrays.append(taken(rows).reshape(-1, 3))
    for job in plan.states:
        forest = plan.forests[job.column]
        stand = forest.stands[job.number]
        i = row_of(forest, stand.front, subtree_starts)
        if stand.top == NONE:
            add_row(rows, 0, 0, i)
        else:
            entry = forest.entries[stand.top]
            below = entry_starts[entry.level] + entry.place
            add_row(rows, below, row_of(forest, entry.subtree, subtree_starts), i)
    return [*arrays, taken(rows).reshape(-1, 3)], plan.subtrees.size() - 1


cdef vector[int] starts(vector[vector[Job]]& levels) except *:
    cdef vector[int] found = vector[int](1, 1)
    cdef size_t level
    for level in range(levels.size()):
        found.push_back(found.back() + levels[level].size())
    return found


cdef inline int row_of(Forest forest, int number, vector[int]& firsts) noexcept:
    if number == NONE:
        return 0
    return firsts[forest.subtrees[number].level] + forest.subtrees[number].place


cdef inline int add_row(vector[int]& rows, int first, int second, int third) except -1:
    rows.push_back(first)
    rows.push_back(second)
    rows.push_back(third)
    return 0


cdef taken(vector[int]& values):
    found = np.frombuffer((<const char*>values.data())[:values.size() * sizeof(int)], np.int32)
    values.clear()
    return found
