from libcpp.vector cimport vector

from gardenpath.cy_ext.search cimport Search
from gardenpath.cy_ext.state cimport State

cdef enum:  # a node's level, when it is not in a schedule
    UNKNOWN = -2
    KNOWN = -1  # its vector is stored


cdef struct Subtree:
    # A word; a phrase; a head with one more dependent; or, with no word, a node that is open.
    int start
    int word  # a phrase's last
    int label
    int first, count  # its children lie there in `children`
    int level, place


cdef struct Entry:
    # A cell of the stack of subtrees.
    int subtree, below, size
    int relation  # that of a word which has its head already
    int depth  # for an open node, its depth on the system's own stack
    int level, place


cdef struct Stand:
    # What stands in one state.
    int top
    int front  # the buffer's front, once it has dependents
    int words  # how many are on the stack or in its subtrees
    int n_subtrees, n_entries, n_children  # the sizes of the arrays after this state


cdef class Forest:
    cdef vector[Subtree] subtrees
    cdef vector[int] children
    cdef vector[Entry] entries
    cdef vector[Stand] stands
    cdef vector[float] subtree_vectors, entry_vectors

    cdef int catch_up(self, Search search) except -1
    cdef int leaf(self, int start, int word, int label) except -1
    cdef int joined(self, int label, int first) except -1
    cdef int pair(self, int label, int head, int dependent) except -1
    cdef int push(self, int below, int subtree, int relation=*, int depth=*) except -1
    cdef int phrase_step(self, Stand* stand, const State* old, const State* state, bint) except -1
    cdef int arc_step(self, Stand* stand, const State* state) except -1


cpdef Forest forest_of(Search search)
