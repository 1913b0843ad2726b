"""The top-down system of recurrent neural network grammars (Dyer et al. 2016).

    transition    before               after              if
    open(X)       σ          b|β       σ|(X       b|β     few nodes were opened since the last word
    generate      σ          b|β       σ|b        β
    reduce        σ|(X t1|...|tn       σ|(X t1 ... tn)    n > 0
    finish        σ, with no open node and an empty buffer

A root that is no phrase needs no node. A unary chain is one label, so a node whose only child is a
phrase leaves no bracket. `generate` shifts the next word, which a generative model also draws.
"""

from gardenpath.cy_ext.state cimport NONE, Cell, Item, State, pop, push, under
from gardenpath.cy_ext.system cimport System, bucket
from gardenpath.trees.span_codec cimport BARE_ROOT

from gardenpath.trees.span_codec import SpanCodec

cdef enum:
    FINISHED = -2  # in place of the count of opened nodes


cdef class TopDown(System):
    name = "rnng"
    codec_type = SpanCodec
    moves = ("reduce", "generate", "finish")
    slot_counts = (4, 6)
    defaults = {"scorer": "stack", "generative": True, "hidden_size": 96}
    drawing_moves = ("generate", "finish")
    generative_beam = 100
    draws_last = True
    #: The cap on the nodes that begin at one word.
    most_opened = 10

    cdef int cap

    def __cinit__(self, codec):
        self.cap = self.most_opened

    cdef int legal(
        self, const State* states, const State* state, bint at_end, int* actions
    ) noexcept nogil:
        return self.offer(state, not at_end, at_end, actions)

    cdef int choices(self, const State* states, const State* state, int* actions) noexcept nogil:
        return self.offer(state, True, True, actions)

    cdef int offer(self, const State* state, bint go_on, bint stop, int* actions) noexcept nogil:
        cdef int count = 0
        if state.own[OPENED] == FINISHED:
            return 0
        if state.own[LAST_START] != NONE and (state.top.depth or stop):
            actions[0] = REDUCE if state.top.depth else FINISH
            count = 1
        if go_on:
            actions[count] = GENERATE
            count += 1
            if state.own[OPENED] < self.cap:
                count += self.offer_labels(1, actions + count)
        return count

    cdef void apply(self, const State* states, State* state, int action) noexcept nogil:
        cdef Cell node
        cdef bint unary
        state.components = 1
        if action == GENERATE:
            add_child(state, state.consumed, NONE)
            state.own[OPENED] = 0
            state.consumed += 1
        elif action == REDUCE:
            node = pop(states, state)
            unary = state.own[LAST_START] == node.position and state.own[LAST_LABEL] != NONE
            state.made = Item(node.position, state.consumed, BARE_ROOT if unary else node.label)
            add_child(state, node.position, node.label)
        elif action == FINISH:
            state.own[OPENED] = FINISHED
        else:
            push(state, state.consumed, action - self.n_moves)
            state.own[OPENED] = max(state.own[OPENED], 0) + 1
            state.own[LAST_START] = state.own[LAST_LABEL] = NONE

    cdef void slots(
        self, const State* states, const State* state, int* words, int* values
    ) noexcept nogil:
        words[0] = state.top.position
        words[1] = state.own[LAST_START]
        words[2] = state.consumed - 1
        words[3] = state.consumed
        values[0] = state.top.label
        values[1] = state.top.left
        values[2] = state.own[LAST_LABEL]
        values[3] = under(states, &state.top).label
        values[4] = bucket(max(state.own[OPENED], 0))
        values[5] = bucket(state.top.depth)

    def transition_name(self, actions):
        name = super().transition_name(actions)
        return name if actions[0] < self.n_moves else f"open({name})"


cdef inline void add_child(State* state, int start, int label) noexcept nogil:
    if start == state.top.position:
        state.top.left = label
    state.own[LAST_START], state.own[LAST_LABEL] = start, label
