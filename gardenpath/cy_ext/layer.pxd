cdef enum:
    # Sums run in blocks of independent lanes, which a compiler keeps in vector registers without
    # reordering any addition.
    LANES = 32
    MAX_WIDTH = 4096


cdef struct Hidden:
    # The units that a ReLU leaves on. Most are off, and are not multiplied out.
    int count
    int units[MAX_WIDTH]
    float values[MAX_WIDTH]


cdef class Layer:
    cdef readonly int width, n_outputs
    cdef const float[:, :, ::1] blocks  # [blocks of outputs, width, LANES]
    cdef const float[::1] bias

    # The scores of some outputs. Those that lie close together should follow each other.
    cdef void some(
        self, const Hidden* hidden, const int* outputs, int count, float* scores
    ) noexcept nogil
    # The log-probability of one output under a softmax over a run of them.
    cdef float log_softmax(
        self, const Hidden* hidden, int first, int end, int output, float* scratch
    ) noexcept nogil


cdef void activate(const float** rows, int count, int width, Hidden* hidden) noexcept nogil
# The logarithm of the sum of the scores' exponentials. It writes in the block that follows them.
cdef float log_total(float* scores, int count) noexcept nogil
