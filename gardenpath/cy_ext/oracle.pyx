"""The base of all oracles."""

from gardenpath.cy_ext.state cimport initial_state

from gardenpath.errors import UsageError
from gardenpath.trees.constraints import Constrained


cdef class Oracle:
    """Says what each action costs against one gold tree. A subclass overrides `gains`.

    Against a `Constrained` sentence, the loss is the number of given parts that are missing.
    """

    #: The names of the systems that it serves.
    serves = ()
    takes_constraints = True
    #: Whether it knows the costs off the gold derivation too.
    is_dynamic = True

    def __cinit__(self, System system not None, gold):
        if system.name not in self.serves:
            raise TypeError(f"a {type(self).__name__} does not serve {system.name}")
        self.system = system
        self.length = len(gold.words)
        self.partial = isinstance(gold, Constrained)
        encode = system.codec.encode_given if self.partial else system.codec.encode
        cdef int first, second
        cdef list items = encode(gold)
        self.gold.reserve(len(items))
        for first, second, label in items:
            self.gold.push_back(Item(first, second, UNLABELLED if label is None else label))
            if self.gold.back().label >= system.n_labels or max(first, second) > self.length:
                raise ValueError("the tree does not fit the system or its own words")

    cdef int gains(
        self, const State* states, const State* state, const int* actions, int count, int* gains
    ) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int fill_costs(
        self, const State* states, const State* state, const int* actions, int count, int* costs
    ) except -1 nogil:
        if count == 1:
            costs[0] = 0
            return 0
        self.gains(states, state, actions, count, costs)
        cdef int i, best = costs[0]
        for i in range(count):
            best = max(best, costs[i])
        for i in range(count):
            costs[i] = best - costs[i]
        return 0

    cdef int gold_action(
        self, const State* states, const State* state, const int* actions, int count, int* scratch
    ) except -1 nogil:
        if count == 1:
            return actions[0]
        self.gains(states, state, actions, count, scratch)
        # Two passes are faster than one: the first is vectorised, and the second ends early.
        cdef int i, best = 0, most = scratch[0]
        for i in range(count):
            most = max(most, scratch[i])
        while scratch[best] != most:
            best += 1
        return actions[best]

    cdef int derive(self, vector[State]& arena) except -1 nogil:
        cdef vector[int] actions, scratch
        cdef const State* state
        cdef int count, action
        actions.resize(self.system.n_actions)
        scratch.resize(self.system.n_actions)
        arena.assign(1, initial_state())
        while True:
            state = &arena.back()
            count = self.system.legal(
                arena.data(), state, state.consumed == self.length, actions.data()
            )
            if not count:
                return 0
            action = self.gold_action(arena.data(), state, actions.data(), count, scratch.data())
            self.system.extend(arena, arena.size() - 1, action)

    cdef check_state(self, Configuration state):
        if state.system is not self.system or state.length != self.length:
            raise UsageError("this state belongs to another system or sentence than the oracle")

    def costs(self, Configuration state not None):
        """{action: cost} over `state.legal()`.

        An action's cost is by how much it raises the least loss that is still reachable.
        """
        self.check_state(state)
        cdef vector[int] actions = state.legal_actions()
        cdef vector[int] costs = vector[int](actions.size())
        cdef const State* states = state.states()
        if not actions.empty():
            self.fill_costs(
                states, &states[state.index], actions.data(), actions.size(), costs.data()
            )
        return {actions[i]: costs[i] for i in range(actions.size())}

    def derivation(self):
        """The static oracle's actions, from the initial state to the gold tree."""
        cdef vector[State] arena
        self.derive(arena)
        return [arena[i].action for i in range(1, arena.size())]
