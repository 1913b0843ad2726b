"""The base of the oracles that know one derivation, and nothing of the states off it."""

from gardenpath.cy_ext.state cimport State
from gardenpath.cy_ext.system cimport Configuration

from gardenpath.errors import UsageError


cdef class StaticOracle(Oracle):
    """The gold action costs 0, and any other 1."""

    takes_constraints = False
    is_dynamic = False

    cdef int gold_action(
        self, const State* states, const State* state, const int* actions, int count, int* scratch
    ) except -1 nogil:
        # Along the gold derivation, a state's number is that of the steps before it.
        cdef size_t step = state - states
        cdef int i
        for i in range(count if step < self.steps.size() else 0):
            if actions[i] == self.steps[step]:
                return actions[i]
        with gil:
            raise UsageError(f"{self.system.name} cannot derive this tree")

    def costs(self, Configuration state not None):
        self.check_state(state)
        cdef const State* states = state.states()
        cdef int index = state.index
        taken, gold = [], list(self.steps)
        while index:
            taken.append(states[index].action)
            index = states[index].previous
        if taken[::-1] != gold[:len(taken)]:
            raise UsageError(
                f"the oracle of {self.system.name} is static: it knows only the gold derivation"
            )
        return {action: int(action != gold[len(taken)]) for action in state.legal()}
