from libcpp.vector cimport vector

from gardenpath.cy_ext.layer cimport Hidden, Layer
from gardenpath.cy_ext.scorer cimport Scorer
from gardenpath.cy_ext.search cimport Search
from gardenpath.cy_ext.state cimport State
from gardenpath.cy_ext.system cimport System


cdef struct Layout:
    # Rows are numbered through the table, and then through the projected words.
    int n_table, n_sentences, n_vectors
    bint generative


cdef class SlotWeights:
    cdef readonly System system
    cdef readonly int width, n_vectors
    cdef readonly bint generative
    cdef const float[:, ::1] table
    cdef Layer output, classes, words
    cdef vector[int] class_of, class_starts


cdef class SlotScorer(Scorer):
    cdef SlotWeights weights
    cdef const float[:, :, ::1] projected
    cdef Layout layout
    cdef Hidden hidden
    cdef const float* summaries  # if set, one more row for each state in turn
    cdef vector[int] choices
    cdef vector[float] scratch, by_action

    # The search, if it can run on this sentence of the batch.
    cdef Search own(self, given, int sentence)
    cdef int find_rows(
        self, int sentence, int length, const State* states, const State* state, int* rows
    ) noexcept nogil
    cdef void sum_rows(self, const int* rows, int count) noexcept nogil
    cdef float draw(self, int sentence, int word, float floor) noexcept nogil
