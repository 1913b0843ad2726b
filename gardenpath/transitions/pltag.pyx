"""PLTAG (Demberg, Keller and Koller 2013): every prefix is one connected tree.

The stack is the open nodes above the last word. A word's transition reads it, finds a site, and
joins trees there: any number of prediction trees, and then one with the word as its anchor.

    step              does
    up                closes the innermost node, if its tree is verified and has no slot left
    descend           opens the foot of an auxiliary tree, under which the prediction goes on
    substitute(T)     fills the innermost node's next slot with T
    adjoin(T)         adjoins T at the innermost node, or over the one that was just closed
    verify(T)         replaces the innermost prediction with T, which begins as it does
    substitute-up(T)  fills T's first slot with the whole prefix tree
    adjoin-up(T)      adjoins the whole prefix tree at T
    begin(T)          makes T the prefix tree
    finish            ends a derivation that has no prediction, slot or foot left; else give-up

T's nodes are opened by forced `grow` steps. A closed node's bracket is made one step late, when
its unary chain is known. pltag_tables.py explains the dots.
"""

from libcpp.vector cimport vector

from gardenpath.cy_ext.state cimport NONE, Cell, Item, State, pop, push, under
from gardenpath.cy_ext.system cimport System, bucket

from gardenpath.transitions.pltag_tables import N_CLASSES, Tables
from gardenpath.trees.lexicon_codec import LexiconCodec

cdef enum:  # moves. From BEGIN on they take a tree, and are also the phase in which it is chosen
    READ, FINISH, GIVE_UP, UP, DESCEND, GROW
    BEGIN, SUBSTITUTE, ADJOIN, VERIFY, SUBSTITUTE_UP, ADJOIN_UP

cdef enum:  # the other phases
    BETWEEN, SITE, GROWING, CLOSING

cdef enum:  # a step has the phase, the predictions for this word, and a label that GROWING awaits
    PREDICTION = 16
    AWAITED = 256
    MOST_PREDICTIONS = 12

cdef enum:  # payload
    LAST  # the chain that was just closed; while a tree grows, the place of its next token
    START  # where that chain starts; while a tree grows, where its next node does
    OWED  # how many predictions, slots and feet are left, less one

cdef enum:  # a cell's `left` is its dot and these; `right` is its anchor
    AWAITS_FOOT = 1
    IS_FOOT = 2
    DOT = 4

cdef enum:  # as in trees/elementary.py and pltag_tables.py
    INITIAL, LEFT, RIGHT, FOOT_FIRST, FOOT_LAST

cdef enum:
    OPEN, SLOT, ANCHOR, CLOSE, END

cdef enum:  # the lists of trees, after those for the five kinds
    FOR_BEGIN = 5
    FOR_SLOT, FOR_SLOTS_AT, FOR_VERIFY, FOR_SUBSTITUTE_UP, FOR_ADJOIN_UP, N_LISTS

_LISTS = (
    "INITIAL LEFT RIGHT FOOT_FIRST FOOT_LAST begin substitute substitute-at verify substitute-up "
    "adjoin-up"
).split()

cdef struct Token:
    int mark, label, dot

cdef struct Tree:
    int kind, host, first, anchored, slots

cdef struct Dot:
    int kind, length, at_root


cdef class Pltag(System):
    name = "pltag"
    codec_type = LexiconCodec
    moves = (
        "read", "finish", "give-up", "up", "descend", "grow",
        "begin", "substitute", "adjoin", "verify", "substitute-up", "adjoin-up",
    )
    slot_counts = (5, 7)
    scorers = ("slots",)
    defaults = {"generative": True, "vocabulary_size": 3000}
    drawing_moves = ("read", "finish")
    generative_beam = 32

    cdef vector[Token] tokens
    cdef vector[Tree] trees
    cdef vector[Dot] dots
    cdef vector[int] filled, chain_over, top_label
    cdef vector[vector[int]] lists
    cdef int n_keys

    def __cinit__(self, codec):
        tables, n = Tables(codec), self.n_labels
        self.n_actions = self.n_moves + len(tables.trees)
        self.n_values = max(self.n_values, N_CLASSES + 1)
        for mark, label, dot in tables.tokens:
            self.tokens.push_back(Token(mark, label, dot))
        for kind, host, first, anchored, slots in tables.trees:
            self.trees.push_back(Tree(kind, host, first, anchored, slots))
        self.n_keys = max(max(tables.dots, default=0) + 1, n)
        self.dots.resize(self.n_keys)
        for dot, (kind, length, at_root) in tables.dots.items():
            self.dots[dot] = Dot(kind, length, at_root)
        self.filled.resize(max(self.n_keys - tables.n_places, 0) * n)
        for (dot, label), after in tables.filled.items():
            self.filled[(dot - tables.n_places) * n + label] = after
        self.lists.resize(N_LISTS * self.n_keys)
        for (name, key), trees in tables.fitting.items():
            self.lists[_LISTS.index(name) * self.n_keys + key] = trees
        self.top_label = [tables.chains[chain[:1]] for chain in codec.labels]
        # A chain that the treebank never had keeps its lower part.
        self.chain_over = [
            tables.chains.get(above[:1] + chain, number)
            for above in codec.labels
            for number, chain in enumerate(codec.labels)
        ]

    cdef int legal(
        self, const State* states, const State* state, bint at_end, int* actions
    ) noexcept nogil:
        cdef int move, count = 0, phase = state.step % PREDICTION
        if phase == BETWEEN:
            actions[0] = (FINISH if state.own[OWED] == NONE else GIVE_UP) if at_end else READ
            return state.consumed > 0 or not at_end
        if phase == GROWING or phase == CLOSING:
            actions[0] = GROW if phase == GROWING else UP
            return phase == GROWING or state.top.depth > 0 or state.own[LAST] != NONE
        if phase != SITE:
            return self.offer_trees(state, phase, actions)
        if self.may_close(states, state):
            actions[0], count = UP, 1
        elif state.top.depth and state.top.left & AWAITS_FOOT:
            actions[0], count = DESCEND, 1
        for move in range(BEGIN, ADJOIN_UP + 1):
            actions[count] = move
            count += self.offer_trees(state, move, NULL)
        return count

    cdef int choices(self, const State* states, const State* state, int* actions) noexcept nogil:
        cdef int count = self.legal(states, state, False, actions)
        if state.step == BETWEEN:
            count += self.legal(states, state, True, actions + count)
        return count

    cdef int drawn(self, const State* state) noexcept nogil:
        return state.consumed + (state.step != BETWEEN)

    cdef inline bint is_verified(self, const Cell* cell) noexcept nogil:
        return cell.left // DOT < <int>self.tokens.size()

    cdef bint may_close(self, const State* states, const State* state) noexcept nogil:
        """The root may close only if some tree can then take it."""
        cdef const Cell* cell = &state.top
        if not cell.depth or not self.is_verified(cell):
            return False
        return self.tokens[cell.left // DOT].mark == CLOSE and (
            cell.depth > 1
            or under(states, cell).left != NONE
            or not self.list_of(FOOT_FIRST, cell.label).empty()
            or not self.list_of(FOR_SUBSTITUTE_UP, cell.label).empty()
        )

    cdef inline vector[int]* list_of(self, int which, int key) noexcept nogil:
        return &self.lists[which * self.n_keys + key]

    cdef int offer_trees(self, const State* state, int move, int* actions) noexcept nogil:
        """The trees that a move can take. Without `actions`, only whether there is one."""
        cdef const Cell* cell = &state.top
        cdef vector[int]* found[3]
        cdef int i, tree, count = 0, dot = cell.left // DOT
        cdef int last = NONE if state.own[LAST] == NONE else self.top_label[state.own[LAST]]
        cdef bint predicted = cell.depth and not self.is_verified(cell)
        cdef bint free = cell.depth and not cell.left & AWAITS_FOOT
        cdef bint anchored_only = state.step % AWAITED // PREDICTION >= MOST_PREDICTIONS
        found[0] = found[1] = found[2] = NULL
        if move == ADJOIN:
            if cell.depth:
                found[0] = self.list_of(LEFT if predicted else RIGHT, cell.label)
            if last != NONE:
                found[1] = self.list_of(FOOT_FIRST, last)
            if free and predicted:
                found[2] = self.list_of(FOOT_LAST, cell.label)
        elif free and move == SUBSTITUTE:
            if predicted:
                found[0] = self.list_of(FOR_SLOTS_AT, dot)
            elif self.tokens[dot].mark == SLOT:
                found[0] = self.list_of(FOR_SLOT, self.tokens[dot].label)
        elif free and predicted and move == VERIFY:
            found[0] = self.list_of(FOR_VERIFY, dot)
        elif not cell.depth:  # the empty stack's `left` is the foot of an auxiliary prefix tree
            if move == BEGIN and not state.consumed:
                found[0] = self.list_of(FOR_BEGIN, 0)
            elif move == ADJOIN_UP and cell.left != NONE:
                found[0] = self.list_of(FOR_ADJOIN_UP, cell.left)
            elif move == SUBSTITUTE_UP and cell.left == NONE and last != NONE:
                found[0] = self.list_of(FOR_SUBSTITUTE_UP, last)
        for i in range(3):
            if found[i]:
                for tree in found[i][0]:
                    if self.trees[tree].anchored or not anchored_only:
                        if not actions:
                            return 1
                        actions[count] = self.n_moves + tree
                        count += 1
        return count

    cdef void apply(self, const State* states, State* state, int action) noexcept nogil:
        cdef int dot, kept = state.step - state.step % PREDICTION
        if action == READ:
            state.step = SITE
        elif action == FINISH or action == GIVE_UP:
            state.step = CLOSING
        elif action == UP:
            self.close(states, state)
        elif action == DESCEND:
            dot = state.top.left // DOT
            make_bracket(state)
            push(state, state.consumed, state.top.label)
            state.top.left = dot * DOT | IS_FOOT
        elif action == GROW:
            self.grow(state)
        elif action < self.n_moves:
            state.step = kept + action
        else:
            self.join(state, &self.trees[action - self.n_moves])

    cdef void close(self, const State* states, State* state) noexcept nogil:
        cdef Cell cell = state.top
        cdef int dot = cell.left // DOT, last = state.own[LAST]
        if cell.depth and last != NONE and state.own[START] == cell.position:
            state.own[LAST] = self.chain_over[cell.label * self.n_labels + last]
        else:
            make_bracket(state)
            state.own[LAST], state.own[START] = cell.label, cell.position
        if cell.depth:
            pop(states, state)
            if self.is_verified(&cell) and (cell.left & IS_FOOT or not self.dots[dot].at_root):
                state.top.left = (dot + (not cell.left & IS_FOOT)) * DOT | state.top.left & IS_FOOT
                state.top.right = cell.right

    cdef void join(self, State* state, const Tree* tree) noexcept nogil:
        cdef int move = state.step % PREDICTION, dot = state.top.left // DOT, awaited = NONE
        cdef int start = state.consumed, place = tree.first
        make_bracket(state)
        state.own[OWED] += tree.slots + (not tree.anchored)
        if move == VERIFY:
            place += self.dots[dot].length
            state.own[OWED] -= 1
        elif move == SUBSTITUTE and self.is_verified(&state.top):
            state.top.left += DOT
            state.own[OWED] -= 1
        elif move == SUBSTITUTE:
            dot -= self.tokens.size()
            set_dot(state, self.filled[dot * self.n_labels + self.tokens[place].label])
        elif move != ADJOIN:
            start, awaited = 0, state.top.left
            state.own[OWED] += (tree.host != NONE) - (awaited != NONE)
            state.top.left = tree.host
        elif tree.kind == FOOT_FIRST:
            start, awaited = state.own[START], tree.host
        elif tree.kind == FOOT_LAST:
            state.top.left |= AWAITS_FOOT
        state.own[LAST], state.own[START] = place, start
        state.step = state.step % AWAITED - move + GROWING + (awaited + 1) * AWAITED
        self.go_on(state, move == VERIFY)

    cdef void grow(self, State* state) noexcept nogil:
        cdef const Token* token = &self.tokens[state.own[LAST]]
        push(state, state.own[START], token.label)
        state.top.left = token.dot * DOT
        if state.top.depth == 1:  # a root is one more component, unless it covers all before it
            state.components = 1 + state.components * (state.top.position > 0)
        state.own[LAST] += 1
        if state.step // AWAITED - 1 == token.label:
            state.own[START] = state.consumed
        self.go_on(state, True)

    cdef void go_on(self, State* state, bint has_node) noexcept nogil:
        """Through the tokens that open no node."""
        cdef const Token* token = &self.tokens[state.own[LAST]]
        if token.mark == SLOT:
            set_dot(state, token.dot)
            state.own[START] = state.consumed
            state.own[LAST] += 1
            token += 1
        if token.mark == OPEN:
            return
        state.own[LAST] = NONE
        state.step = state.step % AWAITED - GROWING + SITE + PREDICTION
        if token.mark == ANCHOR:
            if has_node:
                set_dot(state, token.dot)
                state.top.right = state.consumed
            state.components += not state.top.depth
            state.consumed += 1
            state.step = BETWEEN

    cdef void slots(
        self, const State* states, const State* state, int* words, int* values
    ) noexcept nogil:
        cdef const Cell* parent = under(states, &state.top)
        cdef int phase = state.step % PREDICTION
        words[0] = parent.right if parent.right != NONE else parent.position
        words[1] = state.top.right
        words[2] = state.top.position
        words[3] = state.consumed - 1
        words[4] = state.consumed
        values[0] = phase + PREDICTION * (state.top.left % DOT if state.top.depth else DOT)
        values[1] = state.top.label if state.top.depth else state.top.left
        values[2] = self.dots[state.top.left // DOT].kind if state.top.depth else NONE
        values[3] = parent.label if parent.depth else parent.left
        values[4] = self.dots[parent.left // DOT].kind if parent.depth else NONE
        values[5] = state.own[LAST] if phase != GROWING else NONE
        values[6] = min(state.own[OWED] + 1, 7) * 12 + bucket(state.top.depth)

    cdef list predicted(self, const State* states, const State* state):
        """A node shares the status of its child, if that is of the same elementary tree."""
        cdef const Cell* cell = &state.top
        cdef bint shared = False, found = False
        flags = []
        while cell.depth:
            found = found if shared else not self.is_verified(cell)
            flags.append(found)
            shared = cell.left & IS_FOOT or not self.dots[cell.left // DOT].at_root
            cell = under(states, cell)
        return flags[::-1]

    def action_name(self, int action):
        if self.n_moves <= action < self.n_actions:
            return self.codec.trees[action - self.n_moves].show()
        return super().action_name(action)

    def transition_name(self, actions):
        names = [self.action_name(action) for action in actions if action not in (READ, GROW)]
        return names[0] if actions[0] in (FINISH, GIVE_UP) else " ".join(names)


cdef inline void set_dot(State* state, int dot) noexcept nogil:
    state.top.left = dot * DOT | state.top.left % DOT


cdef inline void make_bracket(State* state) noexcept nogil:
    if state.own[LAST] != NONE:
        state.made = Item(state.own[START], state.consumed, state.own[LAST])
        state.own[LAST] = NONE
