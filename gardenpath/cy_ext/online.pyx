"""The search over a sentence whose words are still arriving, and what it has found so far."""

from libcpp.vector cimport vector

from gardenpath.cy_ext.search cimport Search
from gardenpath.cy_ext.state cimport NONE, State, stack_entries

cdef enum:
    PENALTY = 100  # a hypothesis that has no other way on stays, behind all the others


cdef class OnlineSearch(Search):
    """Serves one sentence. The numbers of the states that it hands out stay valid."""

    cdef vector[int] given
    cdef vector[bint] contested

    def insist(self, vector[int] given, vector[bint] contested):
        """Of the actions that `contested` marks, each word should take only the given one."""
        if contested.size() != <size_t>self.system.n_actions:
            raise ValueError("each action is contested or not")
        self.given, self.contested = given, contested

    cdef int select(self) except -1 nogil:
        cdef int k
        if self.word < <int>self.given.size():
            for hypothesis in self.beam:
                for k in range(hypothesis.first, hypothesis.first + hypothesis.count):
                    if self.contested[self.actions[k]] and self.actions[k] != self.given[self.word]:
                        self.scores[k] -= PENALTY
        return Search.select(self)

    def add_word(self):
        """Let the search go on until every hypothesis has consumed one more word."""
        if self.ended:
            raise ValueError("the sentence has ended")
        self.length += 1

    def end(self):
        """Let it go on to the end."""
        self.ended = True

    def copy(self):
        cdef OnlineSearch twin = OnlineSearch(
            self.system, self.width, self.normalised, self.generative
        )
        twin.length, twin.ended, twin.word = self.length, self.ended, self.word
        twin.settled, twin.renumbered = self.settled, self.renumbered
        twin.after_words = self.after_words
        twin.arena = self.arena
        twin.beam = self.beam
        twin.notes = self.notes and self.notes.copy()
        return twin

    def states(self):
        """The numbers of the hypotheses' states, best first."""
        return [self.beam[i].state for i in range(self.beam.size())]

    def consumed(self, int state):
        return self.at(state).consumed

    def components(self, int state):
        return self.at(state).components

    def stack(self, int state):
        return stack_entries(self.arena.data(), self.at(state))

    def predicted(self, int state):
        return self.system.predicted(self.arena.data(), self.at(state))

    def common_ancestor(self, states):
        """The latest state that all of these descend from."""
        cdef int other, common = states[0]
        for other in states:
            while other != common:  # a state's number is higher than those before it
                if other > common:
                    other = self.at(other).previous
                else:
                    common = self.at(common).previous
        return common

    def items(self, int state, int since=0):
        """What was committed on the way to a state, after its ancestor `since`."""
        cdef const State* current
        found = []
        while state > since:
            current = self.at(state)
            if current.made.label != NONE:
                found.append((current.made.first, current.made.second, current.made.label))
            state = current.previous
        found.reverse()
        return found

    def agreed_items(self, states, int since=0):
        """Those items after the ancestor `since` that all these states have."""
        cdef int common = self.common_ancestor(states)
        later = self.items(states[0], common)
        for state in states[1:]:
            if later:
                others = set(self.items(state, common))
                later = [item for item in later if item in others]
        return self.items(common, since) + later

    def edits(self, int old, int new):
        """The items that only the old state has, and those that only the new one has."""
        cdef int common = self.common_ancestor((old, new))
        before, after = self.items(old, common), self.items(new, common)
        if not before:
            return before, after
        both = set(before).intersection(after)
        return [i for i in before if i not in both], [i for i in after if i not in both]
