"""The base of all transition systems, and their states as Python sees them."""

cimport cython

from gardenpath.cy_ext.state cimport NONE, Item, collect, initial_state, stack_entries

from gardenpath.errors import UsageError
from gardenpath.trees.sentence import word_list


cdef class System:
    """Says which actions are legal, what they do, and what a scorer should look at.

    A subclass sets `name`, `codec_type`, `moves` (their names) and `slot_counts` (words,
    values), and overrides `legal`, `apply` and `slots`; see system.pxd.
    """

    #: Whether the stack's labelled entries are nodes that can still grow.
    stack_is_open = True
    #: The built-in scorers that can serve it, if not all can.
    scorers = None
    #: The settings of its network, where they are not the usual ones.
    defaults = {}
    #: If it can be generative: the names of the moves that draw a word and the end, the default
    #: beam, and whether those moves end a word's steps, which gives them a fast track.
    drawing_moves = None
    generative_beam = 1
    draws_last = False

    def __cinit__(self, codec):
        if not isinstance(codec, self.codec_type):
            raise TypeError(f"{self.name} needs a {self.codec_type.__name__}")
        self.codec = codec
        self.n_moves = len(self.moves)
        self.n_labels = len(codec.labels)
        self.n_actions = self.n_moves + self.n_labels
        self.n_word_slots, self.n_value_slots = self.slot_counts
        self.n_values = max(self.n_labels, BUCKETS) + 1
        self.word_move = self.end_move = NONE
        if self.drawing_moves:
            self.word_move, self.end_move = map(self.moves.index, self.drawing_moves)
        if self.n_word_slots + self.n_value_slots > MAX_SLOTS:
            raise ValueError(f"a system has at most {<int>MAX_SLOTS} slots")

    def __repr__(self):
        return f"<{self.name} system with {self.n_labels} labels>"

    cdef int legal(
        self, const State* states, const State* state, bint at_end, int* actions
    ) noexcept nogil:
        return 0

    cdef void apply(self, const State* states, State* state, int action) noexcept nogil:
        pass

    cdef void slots(
        self, const State* states, const State* state, int* words, int* values
    ) noexcept nogil:
        pass

    cdef int choices(self, const State* states, const State* state, int* actions) noexcept nogil:
        return self.legal(states, state, False, actions)

    cdef int drawn(self, const State* state) noexcept nogil:
        return state.consumed

    cdef list predicted(self, const State* states, const State* state):
        return [False] * state.top.depth

    cdef int offer_labels(self, int first, int* actions) noexcept nogil:
        """Write the actions that pick label `first` or a later one; return how many."""
        cdef int i, count = self.n_labels - first, offset = self.n_moves + first
        for i in range(count):
            actions[i] = offset + i
        return count

    cdef int extend(self, vector[State]& arena, int index, int action) except -1 nogil:
        """Append the state that a legal action leads to, and return its index."""
        cdef State state = arena[index]
        state.previous = index
        state.action = action
        state.made.label = NONE
        self.apply(arena.data(), &state, action)
        arena.push_back(state)
        return arena.size() - 1

    def start(self, words):
        """The initial state for a sentence."""
        return Configuration(self, word_list(words), None)

    def action_name(self, int action):
        """The name of one step: a move or a label."""
        if not 0 <= action < self.n_actions:
            raise UsageError(f"{self.name} has no action {action}")
        if action < self.n_moves:
            return self.moves[action]
        return self.codec.label_name(action - self.n_moves)

    def transition_name(self, actions):
        """The steps of one transition, printed as one."""
        move, *labels = map(self.action_name, actions)
        return f"{move}({', '.join(labels)})" if labels else move

    def show_stack(self, state):
        """The stack's entries in words, from the bottom up."""
        return self.codec.show_entries(state.words, state.stack, state.consumed)


@cython.no_gc_clear
cdef class Configuration:
    """An immutable parser state. Get the first from `system.start(words)`."""

    def __cinit__(self, System system not None, list words not None, Configuration origin):
        self.system = system
        self.words = words
        self.length = len(words) if origin is None else origin.length
        self.origin = origin if origin is None or origin.origin is None else origin.origin
        if origin is None:
            self.arena.push_back(initial_state())

    cdef const State* states(self) noexcept:
        return (self if self.origin is None else self.origin).arena.data()

    cdef vector[int] legal_actions(self) except *:
        cdef const State* state = &self.states()[self.index]
        cdef vector[int] actions = vector[int](self.system.n_actions)
        cdef bint at_end = state.consumed >= self.length
        actions.resize(self.system.legal(self.states(), state, at_end, actions.data()))
        return actions

    def legal(self):
        """The actions that may be taken here."""
        return self.legal_actions()

    def apply(self, action):
        """The state after an action. This one stays valid."""
        if action not in self.legal():
            raise UsageError(f"action {action!r} is not legal in this state")
        cdef Configuration origin = self if self.origin is None else self.origin
        cdef Configuration after = Configuration(self.system, self.words, origin)
        after.index = self.system.extend(origin.arena, self.index, action)
        return after

    @property
    def is_final(self):
        return self.legal_actions().empty()

    @property
    def mid_transition(self):
        """Whether the steps so far leave a compound transition unfinished."""
        return self.states()[self.index].step != 0

    @property
    def consumed(self):
        """How many words have left the buffer."""
        return self.states()[self.index].consumed

    @property
    def components(self):
        """The number of connected components on the stack."""
        return self.states()[self.index].components

    @property
    def stack(self):
        """(word position, label number or -1) for each stack entry, from the bottom up."""
        return stack_entries(self.states(), &self.states()[self.index])

    @property
    def predicted(self):
        """For each stack entry, whether it is a node that a later word has to verify."""
        return self.system.predicted(self.states(), &self.states()[self.index])

    @property
    def tree(self):
        """What has been built so far; the tree that an oracle's costs refer to."""
        cdef vector[Item] items
        collect(self.states(), self.index, items)
        made = [(item.first, item.second, item.label) for item in items]
        return self.system.codec.assemble(self.words, made)
