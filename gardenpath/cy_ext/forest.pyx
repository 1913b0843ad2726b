"""The subtrees that stand in each state, worked out from its arcs or brackets alone.

They are persistent: a state shares all but its top with the state before it. A scorer may store
a vector for each, which so is computed once however many hypotheses have it.
"""

from libc.limits cimport INT_MAX
from libcpp.algorithm cimport reverse

from gardenpath.cy_ext.state cimport NONE


cpdef Forest forest_of(Search search):
    """For all the states of a search, which keeps it."""
    if search is None:
        raise TypeError("expected a search")
    if not isinstance(search.notes, Forest):
        search.notes = Forest()
    (<Forest>search.notes).catch_up(search)
    return search.notes


cdef class Forest:
    def __cinit__(self):
        self.stands.push_back(Stand(NONE, NONE, 0, 0, 0, 0))

    def copy(self):
        cdef Forest twin = Forest()
        twin.subtrees, twin.children = self.subtrees, self.children
        twin.entries, twin.stands = self.entries, self.stands
        twin.subtree_vectors, twin.entry_vectors = self.subtree_vectors, self.entry_vectors
        return twin

    def subtree(self, size_t number):
        """(start, word, label, the children's numbers)."""
        cdef Subtree tree = self.subtrees.at(number)
        children = [self.children[tree.first + i] for i in range(tree.count)]
        return tree.start, tree.word, tree.label, children

    def stack(self, size_t state):
        """From the top down: (subtree, relation, depth of an open node or 0)."""
        cdef int entry = self.stands.at(state).top
        while entry != NONE:
            found = self.entries.at(entry)
            yield found.subtree, found.relation, found.depth
            entry = found.below

    def front(self, size_t state):
        return self.stands.at(state).front

    cdef int catch_up(self, Search search) except -1:
        cdef Stand stand
        cdef const State* state
        cdef size_t index
        if search.renumbered < <int>self.stands.size():
            self.stands.resize(search.renumbered)
            stand = self.stands.back()
            self.subtrees.resize(stand.n_subtrees)
            self.entries.resize(stand.n_entries)
            self.children.resize(stand.n_children)
        search.renumbered = INT_MAX
        cdef bint arcs = search.system.codec.kind == "dependency"
        cdef bint opens = search.system.stack_is_open
        for index in range(self.stands.size(), search.arena.size()):
            state = &search.arena[index]
            stand = self.stands[state.previous]
            if arcs:
                self.arc_step(&stand, state)
            else:
                self.phrase_step(&stand, &search.arena[state.previous], state, opens)
            stand.n_subtrees, stand.n_entries = self.subtrees.size(), self.entries.size()
            stand.n_children = self.children.size()
            self.stands.push_back(stand)
        return 0

    cdef int leaf(self, int start, int word, int label) except -1:
        self.subtrees.push_back(Subtree(start, word, label, 0, 0, UNKNOWN, 0))
        return self.subtrees.size() - 1

    cdef int joined(self, int label, int first) except -1:
        """The subtree over the children from a place on."""
        cdef int start = self.subtrees[self.children.at(first)].start
        cdef int word = self.subtrees[self.children.back()].word
        cdef int count = self.children.size() - first
        self.subtrees.push_back(Subtree(start, word, label, first, count, UNKNOWN, 0))
        return self.subtrees.size() - 1

    cdef int pair(self, int label, int head, int dependent) except -1:
        self.children.push_back(head)
        self.children.push_back(dependent)
        return self.joined(label, self.children.size() - 2)

    cdef int push(self, int below, int subtree, int relation=NONE, int depth=0) except -1:
        cdef int size = 1 if below == NONE else self.entries[below].size + 1
        self.entries.push_back(Entry(subtree, below, size, relation, depth, UNKNOWN, 0))
        return self.entries.size() - 1

    cdef int phrase_step(
        self, Stand* stand, const State* old, const State* state, bint opens
    ) except -1:
        cdef bint made = state.made.label != NONE
        cdef int first = self.children.size(), depth = state.top.depth
        cdef Entry entry
        # A bracket may take in the buffer's front before the step that consumes it.
        while stand.words < max(state.consumed, state.made.second if made else 0):
            stand.top = self.push(stand.top, self.leaf(stand.words, stand.words, NONE))
            stand.words += 1
        if made:
            while stand.top != NONE:
                entry = self.entries[stand.top]
                if self.subtrees[entry.subtree].start < state.made.first:
                    break
                if 0 < entry.depth < old.top.depth:
                    break
                if not entry.depth:
                    self.children.push_back(entry.subtree)
                stand.top = entry.below
            reverse(self.children.begin() + first, self.children.end())
            stand.top = self.push(stand.top, self.joined(state.made.label, first))
        cdef bint in_its_place = made and state.top.position == state.made.first
        if opens and (depth > old.top.depth or (depth == old.top.depth and in_its_place)):
            stand.top = self.push(
                stand.top, self.leaf(state.top.position, NONE, state.top.label), NONE, depth
            )
        return 0

    cdef int arc_step(self, Stand* stand, const State* state) except -1:
        """A subtree's children are its head and a dependent. Its label tells the direction too."""
        cdef int dependent = state.made.first, head = state.made.second, label = state.made.label
        cdef Entry top, second
        if stand.front == NONE and (
            stand.words < state.consumed or (label != NONE and dependent < head == stand.words)
        ):
            stand.front = self.leaf(stand.words, stand.words, NONE)
        if stand.words < state.consumed:
            stand.top, stand.front = self.push(stand.top, stand.front), NONE
            stand.words += 1
        if label != NONE:
            top = self.entries.at(stand.top)
            if head < dependent:
                stand.top = self.push(top.below, top.subtree, 2 * label + 1)
            elif head == stand.words:
                stand.top, stand.front = top.below, self.pair(2 * label, stand.front, top.subtree)
            else:
                second = self.entries.at(top.below)
                whole = self.pair(2 * label, top.subtree, second.subtree)
                stand.top = self.push(second.below, whole)
        if stand.top != NONE and self.entries[stand.top].size > state.top.depth:
            top = self.entries[stand.top]  # a dependent that has left the system's stack
            second = self.entries.at(top.below)
            whole = self.pair(top.relation, second.subtree, top.subtree)
            stand.top = self.push(second.below, whole, second.relation)
        return 0
