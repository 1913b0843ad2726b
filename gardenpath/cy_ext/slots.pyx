"""The slot scorer: add one row for each slot, apply a ReLU, and score the legal actions.

A generative model also draws a class of words from that layer, and then a word of the class. The
trainable twin is `gardenpath.scorers.slots.SlotClassifier`.
"""

from cpython.ref cimport PyObject
from libc.math cimport INFINITY

from gardenpath.cy_ext.layer cimport LANES, MAX_WIDTH, activate, log_total
from gardenpath.cy_ext.search cimport Search, checked
from gardenpath.cy_ext.system cimport MAX_SLOTS

import numpy as np

WIDEST = MAX_WIDTH
WIDTH_MULTIPLE = LANES


def table_rows(System system not None):
    """The table holds a row for each word slot when it is empty, then each slot's values."""
    return system.n_word_slots + system.n_value_slots * system.n_values


cdef class SlotWeights:
    """table: [table_rows, hidden].

    A projected word has a vector for each word slot, and `n_more` for other uses. A generative
    model's `drawing` is its layers for classes and words, and the classes' sizes. Its words have
    one last vector, which begins with the word's number.
    """

    def __cinit__(
        self, System system not None, table not None, Layer output not None, drawing=None,
        int n_more=0,
    ):
        self.system, self.table, self.output, self.width = system, table, output, output.width
        self.generative = drawing is not None
        self.n_vectors = system.n_word_slots + max(n_more, 0) + self.generative
        if table.shape != (table_rows(system), self.width) or output.n_outputs != system.n_actions:
            raise ValueError("the scorer's weights do not fit the transition system")
        if self.generative:
            self.classes, self.words, sizes = drawing
            self.class_of = np.repeat(np.arange(len(sizes)), sizes).tolist()
            self.class_starts = [0, *np.cumsum(sizes).tolist()]
            shapes = [(layer.n_outputs, layer.width) for layer in (self.classes, self.words)]
            if shapes != [(len(sizes), self.width), (sum(sizes), self.width)] or not sum(sizes):
                raise ValueError("the scorer's weights do not fit the vocabulary")

    @property
    def word_size(self):
        """The width of a projected word."""
        return self.n_vectors * self.width

    def run(self, list searches not None, projected):
        """Take each search as far as it can go, without the GIL. Each has its column of words."""
        cdef SlotScorer scorer = SlotScorer(self, projected)
        cdef tuple held = tuple(searches)
        cdef vector[PyObject*] pointers
        cdef size_t i
        for search in held:
            scorer.own(search, pointers.size())
            pointers.push_back(<PyObject*>search)
        with nogil:
            for i in range(pointers.size()):
                (<Search>pointers[i]).run(scorer, i)


cdef class SlotScorer(Scorer):
    """projected: [words, sentences, word size]."""

    def __cinit__(self, SlotWeights weights not None, projected not None):
        self.weights = weights
        self.projected = projected
        self.max_length = self.projected.shape[0]
        self.n_sentences = self.projected.shape[1]
        if self.projected.shape[2] != weights.word_size:
            raise ValueError("the encoder's output does not fit the scorer")
        self.layout = Layout(
            weights.table.shape[0], self.n_sentences, weights.n_vectors, weights.generative
        )
        if weights.generative:
            self.choices.resize(weights.system.n_actions)
            self.by_action.resize(weights.system.n_actions)
            n_outputs = weights.classes.n_outputs + weights.words.n_outputs
            self.scratch.resize(weights.system.n_actions + n_outputs + LANES)

    cdef Search own(self, given, int sentence):
        cdef Search search = checked(given)
        if search.system is not self.weights.system or search.generative != self.layout.generative:
            raise ValueError("the search and the scorer serve different systems")
        if search.length > self.max_length or sentence >= self.n_sentences:
            raise ValueError("the scorer was made for other sentences")
        return search

    cdef int find_rows(
        self, int sentence, int length, const State* states, const State* state, int* rows
    ) noexcept nogil:
        return rows_for(self.weights.system, self.layout, sentence, length, states, state, rows)

    cdef void sum_rows(self, const int* rows, int count) noexcept nogil:
        cdef const float* vectors[MAX_SLOTS + 1]
        cdef Py_ssize_t width = self.weights.width
        cdef int i
        for i in range(count):
            if rows[i] < self.layout.n_table:
                vectors[i] = &self.weights.table[rows[i], 0]
            else:
                vectors[i] = &self.projected[0, 0, 0] + (rows[i] - self.layout.n_table) * width
        if self.summaries:
            vectors[count] = self.summaries
            self.summaries += width
            count += 1
        activate(vectors, count, width, &self.hidden)

    cdef void score(
        self,
        int sentence,
        int length,
        const State* states,
        const State* state,
        const int* actions,
        int count,
        float* scores,
    ) noexcept nogil:
        cdef int rows[MAX_SLOTS]
        cdef int i, n_choices = 0, word_move = self.weights.system.word_move
        if self.layout.generative:
            n_choices = self.weights.system.choices(states, state, self.choices.data())
            if n_choices == 1 and not self.summaries and actions[0] != word_move:
                scores[0] = 0
                return
        self.sum_rows(rows, self.find_rows(sentence, length, states, state, rows))
        if not self.layout.generative:
            self.weights.output.some(&self.hidden, actions, count, scores)
            return
        self.weights.output.some(&self.hidden, self.choices.data(), n_choices, self.scratch.data())
        cdef float total = log_total(self.scratch.data(), n_choices)
        for i in range(n_choices):
            self.by_action[self.choices[i]] = self.scratch[i] - total
        for i in range(count):
            scores[i] = self.by_action[actions[i]]
            if actions[i] == word_move:
                scores[i] += self.draw(sentence, state.consumed, self.floor - scores[i])

    cdef float draw(self, int sentence, int word, float floor) noexcept nogil:
        """The log-probability of a word under the hidden layer, if it can reach the floor."""
        if floor > 0:
            return -INFINITY
        cdef Py_ssize_t last = self.projected.shape[2] - self.weights.width
        cdef float given = self.projected[word, sentence, last]
        cdef int number = <int>given if 0 <= given < self.weights.words.n_outputs else 0
        cdef int group = self.weights.class_of[number]
        cdef const int* starts = self.weights.class_starts.data()
        cdef float* scratch = self.scratch.data()
        cdef float of_class = self.weights.classes.log_softmax(
            &self.hidden, 0, self.weights.classes.n_outputs, group, scratch
        )
        if of_class < floor:
            return -INFINITY
        return of_class + self.weights.words.log_softmax(
            &self.hidden, starts[group], starts[group + 1], number, scratch
        )

    def score_rows(self, states):
        """The scores of all actions, for states given as rows."""
        cdef System system = self.weights.system
        cdef vector[int] rows, actions = range(system.n_actions)
        cdef vector[float] scores = vector[float](system.n_actions)
        n_rows = table_rows(system) + self.max_length * self.n_sentences * self.layout.n_vectors
        found = []
        for state in states:
            if len(state) > MAX_SLOTS or not 0 <= min(state) <= max(state) < n_rows:
                raise ValueError("these rows are not this scorer's")
            rows = state
            self.sum_rows(rows.data(), rows.size())
            self.weights.output.some(&self.hidden, actions.data(), actions.size(), scores.data())
            found.append(scores)
        return found


def slot_rows(list searches not None, list states not None, int n_vectors):
    """int32 [states, slots], given a list of states' numbers for each search of a batch."""
    cdef Search search = checked(searches[0] if searches else None)
    cdef System system = search.system
    cdef Layout layout = Layout(table_rows(system), len(searches), n_vectors, search.generative)
    cdef int i, sentence
    cdef int rows[MAX_SLOTS]
    cdef vector[int] found
    cdef const State* state
    for sentence, (given, numbers) in enumerate(zip(searches, states)):
        search = checked(given)
        if search.system is not system:
            raise ValueError("the searches serve different systems")
        for number in numbers:
            state = search.at(number)
            for i in range(
                rows_for(system, layout, sentence, search.length, search.arena.data(), state, rows)
            ):
                found.push_back(rows[i])
    flat = bytearray((<const char*>found.data())[:found.size() * sizeof(int)])
    return np.frombuffer(flat, np.int32).reshape(-1, system.n_word_slots + system.n_value_slots)


cdef inline int rows_for(
    System system, Layout layout, int sentence, int length, const State* states,
    const State* state, int* rows,
) noexcept nogil:
    cdef int n_words = system.n_word_slots, n_slots = n_words + system.n_value_slots
    cdef int slot, word, seen = min(system.drawn(state), length) if layout.generative else length
    system.slots(states, state, rows, rows + n_words)
    for slot in range(n_words):
        word = rows[slot]
        rows[slot] = slot
        if 0 <= word < seen:
            rows[slot] += layout.n_table + (word * layout.n_sentences + sentence) * layout.n_vectors
    for slot in range(n_words, n_slots):
        rows[slot] += n_words + (slot - n_words) * system.n_values + 1
    return n_slots
