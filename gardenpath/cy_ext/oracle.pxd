from libcpp.vector cimport vector

from gardenpath.cy_ext.state cimport Item, State
from gardenpath.cy_ext.system cimport Configuration, System

cdef enum:
    UNLABELLED = -3  # the label of a given arc or bracket that may have any


cdef class Oracle:
    cdef readonly System system
    cdef readonly int length
    cdef vector[Item] gold  # as the system's codec encodes it
    cdef bint partial  # only some parts are given, and all others are free

    # For each of a state's legal actions (at least two), write the best score that is still
    # reachable after it. The score is minus the loss, up to a term that the actions share.
    cdef int gains(
        self, const State* states, const State* state, const int* actions, int count, int* gains
    ) except -1 nogil

    # The same as costs: the best action has 0.
    cdef int fill_costs(
        self, const State* states, const State* state, const int* actions, int count, int* costs
    ) except -1 nogil

    # The static oracle's action in a state on the gold derivation. `scratch` holds `count` ints.
    cdef int gold_action(
        self, const State* states, const State* state, const int* actions, int count, int* scratch
    ) except -1 nogil

    # Replace the arena's contents with the states of the gold derivation, in order.
    cdef int derive(self, vector[State]& arena) except -1 nogil

    cdef check_state(self, Configuration state)
