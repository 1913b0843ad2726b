"""From words to embedding rows: the lower-cased form, a prefix, three suffixes and the shape.

Features are 64-bit hashes, found in a table of those seen in training. Nothing is cached, so
memory does not grow with the text. A saved model depends on these hashes: never change them.
"""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

import unicodedata
from collections import Counter

import numpy as np

from gardenpath.errors import UsageError
from gardenpath.trees.tree_builder import unescape

cdef enum:
    KINDS = 6
    SHAPE_LENGTH = 6

N_FEATURES = KINDS

cdef dict PLAIN = str.maketrans("‘’“”–—", "''\"\"--")


cdef inline uint64_t mix(uint64_t key, uint64_t character) noexcept:
    return (key ^ character) * 0x100000001B3ULL  # FNV-1a


cpdef str plain_form(str word):
    """Fold spellings that mean the same: escaped brackets, quotation marks, composed letters."""
    if word == "``" or word == "''":
        return '"'
    return unicodedata.normalize("NFKC", unescape(word)).translate(PLAIN)


cdef int find_keys(object text, uint64_t* keys) except -1:
    if not isinstance(text, str):
        raise UsageError(f"a word must be a string, not {type(text).__name__}")
    cdef str word = <str>text
    cdef Py_UCS4 character
    for character in word:
        if character > 127 or character == "-" or character == "`" or character == "'":
            word = plain_form(word)
            break
    cdef int kind = PyUnicode_KIND(word)
    cdef void* data = PyUnicode_DATA(word)
    cdef Py_ssize_t i, length = len(word)
    cdef Py_UCS4 lower, shape, last_shape = 0
    cdef int feature, shapes = 0
    for feature in range(KINDS):
        keys[feature] = mix(0xCBF29CE484222325ULL, 0x110000 + feature)
    for i in range(length):
        lower = shape = character = PyUnicode_READ(kind, data, i)
        if "a" <= character <= "z":
            shape = "x"
        elif character.isupper():
            lower, shape = character.lower(), "X"
        elif character.isalpha():
            shape = "x"
        elif character.isdigit():
            lower, shape = "0", "d"
        keys[0] = mix(keys[0], lower)
        if i < 3:
            keys[1] = mix(keys[1], lower)
        for feature in range(2, 5):
            if length - i <= feature:
                keys[feature] = mix(keys[feature], lower)
        # Runs count once, but for the first two characters and up to the length of a year.
        if shapes < SHAPE_LENGTH and (shape != last_shape or i < 2 or (shape == "d" and i < 4)):
            keys[5] = mix(keys[5], shape)
            shapes += 1
        last_shape = shape
    return 0


def count_features(words):
    """How often each feature's key occurs."""
    cdef uint64_t keys[KINDS]
    counts = Counter()
    for word, count in Counter(words).items():
        find_keys(word, keys)
        for feature in range(KINDS):
            counts[keys[feature]] += count
    return counts


cdef class Lexicon:
    """Row k < N_FEATURES stands for any unseen feature of kind k; the keys' rows follow."""

    cdef readonly object keys
    cdef vector[uint64_t] table
    cdef vector[int32_t] rows  # 0 where the table is free

    def __cinit__(self, keys):
        self.keys = np.array(keys, np.uint64)
        cdef const uint64_t[::1] view = self.keys
        cdef size_t place
        cdef Py_ssize_t i
        self.table.resize(2 << len(self.keys).bit_length())
        self.rows.resize(self.table.size())
        for i in range(view.shape[0]):
            place = self.place_of(view[i])
            self.table[place] = view[i]
            self.rows[place] = KINDS + i

    def __len__(self):
        return KINDS + len(self.keys)

    cdef inline size_t place_of(self, uint64_t key) noexcept:
        cdef size_t mask = self.table.size() - 1
        cdef size_t place = (key ^ (key >> 32)) & mask
        while self.rows[place] and self.table[place] != key:
            place = (place + 1) & mask
        return place

    def look_up(self, list sentences, Py_ssize_t at_least=0):
        """int32 [words, sentences, N_FEATURES], padded with zeros to the longest sentence."""
        cdef list words
        cdef uint64_t keys[KINDS]
        cdef Py_ssize_t sentence, word, feature
        for words in sentences:
            at_least = max(at_least, len(words))
        result = np.zeros((at_least, len(sentences), KINDS), np.int32)
        cdef int32_t[:, :, ::1] rows = result
        for sentence, words in enumerate(sentences):
            for word in range(len(words)):
                find_keys(words[word], keys)
                for feature in range(KINDS):
                    rows[word, sentence, feature] = (
                        self.rows[self.place_of(keys[feature])] or feature
                    )
        return result
