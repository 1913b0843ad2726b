"""Beam search, synchronised on words. A beam of one is greedy search.

Hypotheses that have consumed the next word wait, and keep competing for their places, until all
have. So derivations of unequal length are only ever compared over the same words.

A hypothesis scores the sum of its actions' log-probabilities or, for a model that was trained on
the beam, of their raw scores. Raw scores let a later word count against an earlier choice: where
probabilities must sum to one, every hypothesis finds some way on.

A generative model's scores are the log-probabilities of its actions and words. If a word is drawn
last, its low probability would lose against every other action, so the hypotheses that have drawn
it compete only with each other, in a narrower beam. Each drawing goes there on a fast track, and
any other action is dropped once it falls below them all.
"""

from libc.limits cimport INT_MAX
from libc.math cimport INFINITY, exp, log

from gardenpath.cy_ext.state cimport NONE, Item, collect, initial_state

from collections import namedtuple

from gardenpath.errors import UsageError

MAX_WIDTH = 10_000

cdef enum:
    # A word beam is so many times narrower, but holds no fewer than so many.
    NARROWER = 6
    NARROWEST = 10

#: A state for a scorer in Python. The last four describe the top of the stack, and `below` is the
#: number of the state whose top is the next cell down.
StateRecord = namedtuple("StateRecord", "consumed position label below depth")


cpdef int check_width(width) except -1:
    if not hasattr(width, "__index__") or not 1 <= width <= MAX_WIDTH:
        raise UsageError(f"the beam must be between 1 and {MAX_WIDTH}, not {width!r}")
    return width


cdef class Search:
    """The search over one sentence. `start` it, and have a scorer run it.

    A scorer in Python calls `advance` with scores for the `pending` states until there is none.
    """

    def __cinit__(self, System system not None, width, bint normalised=True, bint generative=False):
        if generative and system.word_move == NONE:
            raise ValueError(f"{system.name} cannot be generative")
        self.system = system
        self.width = self.word_width = check_width(width)
        self.generative = generative
        self.normalised = normalised and not generative
        self.fast_track = self.forgetful = generative and system.draws_last
        if self.fast_track:
            self.word_width = max(self.width // NARROWER, min(self.width, NARROWEST))
        # A lone action has probability one, but its raw score tells hypotheses apart.
        self.fewest = 2 if self.normalised or (width == 1 and not generative) else 1
        self.reset(0, False)

    cdef int reset(self, int length, bint ended) except -1 nogil:
        self.length = length
        self.ended = ended
        self.word = self.scored = 0
        self.settled, self.renumbered = 1, INT_MAX
        self.after_words.clear()
        self.arena.assign(1, initial_state())
        self.beam.assign(1, Hypothesis(0, NONE, 0, 0, 0))
        return 0

    cdef bint gather(self) except -1 nogil:
        cdef Hypothesis* hypothesis
        cdef const State* state
        cdef size_t i
        cdef int total = 0
        while self.ended or self.word < self.length:
            for i in range(self.beam.size()):
                hypothesis = &self.beam[i]
                state = &self.arena[hypothesis.state]
                hypothesis.first = total
                hypothesis.count = 0
                if state.consumed == self.word:
                    if <size_t>(total + self.system.n_actions) > self.actions.size():
                        self.actions.resize(total + self.system.n_actions)
                        self.scores.resize(self.actions.size())
                    hypothesis.count = self.legal(state, &self.actions[total])
                    total += hypothesis.count
            if total or self.word == self.length:
                return total > 0
            self.word += 1
            if self.generative:
                self.close_word()
        return False

    cdef int close_word(self) except -1 nogil:
        cdef Hypothesis hypothesis
        cdef double below, total = 0, weighted = 0, highest = self.beam[0].score
        if self.forgetful:
            self.forget()
        for hypothesis in self.beam:
            below = max(hypothesis.score - highest, -700)
            total += exp(below)
            weighted += exp(below) * below
        cdef int best = self.beam[0].state, ancestor = best
        cdef int before = 0 if self.after_words.empty() else self.after_words.back().best
        while ancestor > before:
            ancestor = self.arena[ancestor].previous
        cdef double entropy = log(total) - weighted / total
        self.after_words.push_back(
            Moment(highest + log(total), entropy, self.scored, ancestor != before, best)
        )
        self.scored = 0
        return 0

    cdef int forget(self) except -1 nogil:
        """Drop the states of this word that lead to no hypothesis, which are nearly all."""
        cdef int index, first = self.settled, kept = first
        cdef vector[int] moved = vector[int](self.arena.size() - first, 0)
        cdef State state
        cdef size_t i
        for i in range(self.beam.size()):
            index = self.beam[i].state
            while index >= first and not moved[index - first]:
                moved[index - first] = 1
                index = self.arena[index].previous
        for index in range(first, <int>self.arena.size()):
            if moved[index - first]:
                state = self.arena[index]
                if state.previous >= first:
                    state.previous = moved[state.previous - first]
                if state.top.below >= first:
                    state.top.below = moved[state.top.below - first]
                self.arena[kept], moved[index - first] = state, kept
                kept += 1
        for i in range(self.beam.size()):
            self.beam[i].state = moved[self.beam[i].state - first]
        self.arena.resize(kept)
        self.settled, self.renumbered = kept, min(self.renumbered, first)
        return 0

    cdef int legal(self, const State* state, int* actions) except -1 nogil:
        return self.system.legal(self.arena.data(), state, self.word == self.length, actions)

    cdef double floor(self) noexcept nogil:
        """What a hypothesis must beat, once the word beam is full. Those that wait come first."""
        if not self.fast_track or <int>self.beam.size() <= self.word_width:
            return -INFINITY
        cdef Hypothesis last = self.beam[self.word_width - 1]
        return -INFINITY if last.count else last.score

    cdef void score(self, Scorer scorer, int sentence) noexcept nogil:
        cdef Hypothesis hypothesis
        cdef double floor = self.floor()
        for hypothesis in self.beam:
            if hypothesis.count >= self.fewest:
                self.scored += 1
                scorer.floor = floor - hypothesis.score
                scorer.score(
                    sentence,
                    self.length,
                    self.arena.data(),
                    &self.arena[hypothesis.state],
                    &self.actions[hypothesis.first],
                    hypothesis.count,
                    &self.scores[hypothesis.first],
                )

    cdef int select(self) except -1 nogil:
        cdef size_t i
        if self.width == 1 and not self.generative:
            return self.take(best_of(self.scores.data(), self.beam[0].count))
        self.candidates.clear()
        self.candidates.reserve(self.width + self.word_width)
        if self.fast_track:
            self.choose_with_fast_track()
        else:
            self.choose()
        self.beam.swap(self.candidates)
        for i in range(self.beam.size()):
            if self.beam[i].action != NONE:
                self.beam[i].state = self.system.extend(
                    self.arena, self.beam[i].state, self.beam[i].action
                )
        return 0

    cdef int choose(self) except -1 nogil:
        cdef Hypothesis hypothesis
        cdef const float* scores
        cdef const int* actions
        cdef double offset
        cdef int k, action
        for hypothesis in self.beam:
            actions = self.actions.data() + hypothesis.first
            scores = self.scores.data() + hypothesis.first
            offset = hypothesis.score
            if hypothesis.count <= self.normalised:
                action = actions[0] if hypothesis.count else NONE
                offer(self.candidates, self.width, hypothesis.state, action, offset)
                continue
            if self.normalised:
                offset -= log_sum_exp(scores, hypothesis.count)
            for k in range(hypothesis.count):
                offer(self.candidates, self.width, hypothesis.state, actions[k], offset + scores[k])
        return 0

    cdef int choose_with_fast_track(self) except -1 nogil:
        cdef Hypothesis hypothesis
        cdef double score, floor = self.floor()
        cdef int k, action
        self.others.clear()
        self.others.reserve(self.width)
        for hypothesis in self.beam:
            if not hypothesis.count:
                offer(self.candidates, self.word_width, hypothesis.state, NONE, hypothesis.score)
            for k in range(hypothesis.first, hypothesis.first + hypothesis.count):
                action, score = self.actions[k], hypothesis.score + self.scores[k]
                if action == self.system.word_move or action == self.system.end_move:
                    offer(self.candidates, self.word_width, hypothesis.state, action, score)
                elif not score < floor:
                    offer(self.others, self.width, hypothesis.state, action, score)
        cdef bint full = <int>self.candidates.size() == self.word_width
        floor = self.candidates.back().score if full else 0
        for hypothesis in self.others:
            if not full or hypothesis.score > floor:
                self.candidates.push_back(hypothesis)
        return 0

    cdef int take(self, int place) except -1 nogil:
        self.beam[0].state = self.system.extend(self.arena, self.beam[0].state, self.actions[place])
        return 0

    cdef int run(self, Scorer scorer, int sentence) except -1 nogil:
        while self.gather():
            self.score(scorer, sentence)
            self.select()
        return 0

    cdef const State* at(self, int state) except NULL:
        if not 0 <= state < <int>self.arena.size():
            raise IndexError(state)
        return &self.arena[state]

    def start(self, int length):
        """Begin a sentence of so many words."""
        self.notes = None
        self.reset(max(length, 0), True)
        return self

    def pending(self):
        """Go on until scores are needed, and return the numbers of the states that need them."""
        while self.gather():
            if states := [h.state for h in self.beam if h.count >= self.fewest]:
                return states
            self.select()
        return []

    def advance(self, const float[:, :] scores not None):
        """Take a step. scores: [pending states, all the system's actions]."""
        cdef Hypothesis hypothesis
        cdef int k, row = 0
        if not self.gather() or scores.shape[1] != self.system.n_actions:
            raise ValueError("no such scores are pending")
        for hypothesis in self.beam:
            if hypothesis.count >= self.fewest:
                if row == scores.shape[0]:
                    raise ValueError("each pending state needs a row of scores")
                for k in range(hypothesis.first, hypothesis.first + hypothesis.count):
                    self.scores[k] = scores[row, self.actions[k]]
                row += 1
        self.select()

    def record(self, int number):
        cdef const State* state = self.at(number)
        top = state.top.position, state.top.label, state.top.below, state.top.depth
        return StateRecord(state.consumed, *top)

    def history(self, int state):
        """The actions that led to a state."""
        actions = []
        while state:
            actions.append(self.at(state).action)
            state = self.at(state).previous
        actions.reverse()
        return actions

    def trail(self, int state, known):
        """(state, the action that led to it) since its last ancestor among `known`, and that."""
        steps = []
        while state not in known:
            steps.append((state, self.at(state).action))
            state = self.at(state).previous
        steps.reverse()
        return steps, state

    def best(self):
        """The actions of the best hypothesis."""
        return self.history(self.beam[0].state)

    def ranking(self):
        """Each hypothesis's state and score, from the best down."""
        return [(hypothesis.state, hypothesis.score) for hypothesis in self.beam]

    def put_first(self, int state):
        """Have a finished search take one of its other hypotheses for the best."""
        cdef int place = [hypothesis.state for hypothesis in self.beam].index(state)
        cdef Hypothesis chosen = self.beam[place]
        self.beam.erase(self.beam.begin() + place)
        self.beam.insert(self.beam.begin(), chosen)

    def moments(self, size_t first, size_t end):
        """For a generative model, for some words: (log mass, entropy, scored, changed)."""
        cdef Moment moment
        found = []
        for word in range(first, min(end, self.after_words.size())):
            moment = self.after_words[word]
            found.append((moment.log_mass, moment.entropy, moment.scored, moment.changed))
        return found

    def hypotheses(self):
        """Each one's score and its items, as `best_items` has them, from the best down."""
        cdef vector[Item] items
        found = []
        for hypothesis in self.beam:
            items.clear()
            collect(self.arena.data(), hypothesis.state, items)
            found.append((hypothesis.score, as_bytes(items)))
        return found


cdef inline void offer(
    vector[Hypothesis]& ranked, int most, int state, int action, double score
) noexcept nogil:
    """Insert a candidate in order, in room that is reserved. Of equals, the earlier one wins."""
    cdef int place = ranked.size()
    if place < most:
        ranked.resize(place + 1)
    elif score > ranked[place - 1].score:
        place -= 1
    else:
        return
    while place and score > ranked[place - 1].score:
        ranked[place] = ranked[place - 1]
        place -= 1
    ranked[place] = Hypothesis(state, action, score, 0, 0)


def best_items(list searches not None):
    """The best derivations' items, one after another, and where each search's end."""
    cdef vector[Item] items
    cdef Search search
    ends = []
    for each in searches:
        search = checked(each)
        collect(search.arena.data(), search.beam[0].state, items)
        ends.append(items.size())
    return as_bytes(items), ends


cdef bytes as_bytes(vector[Item]& items):
    return (<const char*>items.data())[:items.size() * sizeof(Item)]
