from libcpp.vector cimport vector

from gardenpath.cy_ext.forest cimport Forest


cdef struct Job:
    int column
    int number  # of a subtree, an entry or a state


cdef class Schedule:
    cdef list forests
    # Level 0 of the subtrees has the leaves. Each level needs only those before it.
    cdef vector[vector[Job]] subtrees, entries
    cdef vector[Job] states
    cdef vector[int] waiting

    cdef int add(self, int column, int state) except -1
    cdef int add_subtree(self, Forest forest, int column, int number) except -1
