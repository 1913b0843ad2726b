"""The arithmetic of the slot scorer: a ReLU over a sum of rows, and an output layer."""

from libc.math cimport logf

import numpy as np

cdef extern from *:
    """
    /* GCC would merge two turns of the outer loop, and then vectorise neither. On x86 it compiles
       a function twice, and one is chosen at load. Both give the same bits. */
    #if defined(__GNUC__) && !defined(__clang__)
    #define APART optimize("no-loop-unroll-and-jam", "fp-contract=off", \\
                           "no-tree-loop-distribute-patterns", "no-trapping-math")
    #if defined(__x86_64__) && defined(__GLIBC__)
    #define WIDE_VOID __attribute__((APART, target_clones("avx2", "default"))) void
    #else
    #define WIDE_VOID __attribute__((APART)) void
    #endif
    #else
    #define WIDE_VOID void
    #endif
    """
    ctypedef void wide_void "WIDE_VOID"

cdef enum:
    LINE = 16  # floats in a cache line


cdef class Layer:
    """weight: [outputs, width]; bias: [outputs]."""

    def __cinit__(self, weight not None, bias not None):
        self.n_outputs, self.width = weight.shape
        if not 0 < self.width <= MAX_WIDTH or self.width % LANES or bias.shape != weight.shape[:1]:
            raise ValueError("the scorer's weights do not fit each other")
        padded = np.pad(weight, ((0, LANES - self.n_outputs % LANES), (0, 0)))
        room = np.empty(padded.size + LINE, np.float32)
        start = LINE - room.ctypes.data // 4 % LINE  # so that no load spans two cache lines
        blocks = room[start:start + padded.size].reshape(-1, self.width, LANES)
        blocks[:] = padded.reshape(-1, LANES, self.width).swapaxes(1, 2)
        self.blocks = blocks
        self.bias = bias

    cdef void some(
        self, const Hidden* hidden, const int* outputs, int count, float* scores
    ) noexcept nogil:
        cdef float sums[LANES]
        cdef unsigned int output, block = -1
        cdef int i
        for i in range(count):
            output = outputs[i]
            if output // LANES != block:
                block = output // LANES
                multiply(&self.blocks[block, 0, 0], hidden, sums)
            scores[i] = self.bias[output] + sums[output % LANES]

    cdef float log_softmax(
        self, const Hidden* hidden, int first, int end, int output, float* scratch
    ) noexcept nogil:
        """`scratch` holds a float for each output, and a block more."""
        cdef int i
        for i in range(first // LANES, (end + LANES - 1) // LANES):
            multiply(&self.blocks[i, 0, 0], hidden, scratch + i * LANES)
        for i in range(first, end):
            scratch[i] += self.bias[i]
        return scratch[output] - log_total(scratch + first, end - first)


cdef float log_total(float* scores, int count) noexcept nogil:
    cdef float highest, total
    cdef int i
    for i in range(count, count + LINE):
        scores[i] = -1e30
    add_powers(scores, (count + LINE - 1) // LINE, &highest, &total)
    return highest + logf(total)


cdef void activate(const float** rows, int count, int width, Hidden* hidden) noexcept nogil:
    cdef int i, on = 0
    add_rows(rows, count, width, hidden.values)
    for i in range(width):
        hidden.units[on] = i
        on += hidden.values[i] > 0
    hidden.count = on


cdef wide_void add_rows(const float** rows, int count, int width, float* out) noexcept nogil:
    cdef float lanes[LANES]
    cdef Py_ssize_t block, lane, i
    for block in range(width // LANES):
        for lane in range(LANES):
            lanes[lane] = rows[0][block * LANES + lane]
        for i in range(1, count):
            for lane in range(LANES):
                lanes[lane] += rows[i][block * LANES + lane]
        for lane in range(LANES):
            out[block * LANES + lane] = lanes[lane]


cdef wide_void multiply(const float* block, const Hidden* hidden, float* out) noexcept nogil:
    cdef float lanes[LANES]
    cdef float value
    cdef const float* row
    cdef Py_ssize_t lane, i
    for lane in range(LANES):
        lanes[lane] = 0
    for i in range(hidden.count):
        row, value = block + hidden.units[i] * <Py_ssize_t>LANES, hidden.values[hidden.units[i]]
        for lane in range(LANES):
            lanes[lane] += value * row[lane]
    for lane in range(LANES):
        out[lane] = lanes[lane]


cdef wide_void add_powers(
    const float* scores, int lines, float* highest, float* total
) noexcept nogil:
    """The sum of exp(score - highest). The C library's exp takes one number at a time."""
    cdef float lanes[LINE]
    cdef float x, most = scores[0], one = 1
    cdef Py_ssize_t line, lane
    for lane in range(LINE):
        lanes[lane] = most
    for line in range(lines):
        for lane in range(LINE):
            lanes[lane] = max(scores[line * LINE + lane], lanes[lane])
    for lane in range(LINE):
        most, lanes[lane] = max(lanes[lane], most), 0
    for line in range(lines):
        for lane in range(LINE):
            # A short series for exp(x / 32), squared five times. Below -24 a term is lost anyway.
            x = max(scores[line * LINE + lane] - most, <float>-24) * <float>(1.0 / 32)
            x = one + x * (one + x * (<float>0.5 + x * (<float>(1.0 / 6) + x * (
                <float>(1.0 / 24) + x * <float>(1.0 / 120)
            ))))
            x *= x
            x *= x
            x *= x
            x *= x
            lanes[lane] += x * x
    highest[0], total[0] = most, 0
    for lane in range(LINE):
        total[0] += lanes[lane]
