"""Hints: a short copy of the vector that a teacher's scorer sees for each word.

A tree says a few bits about a word. A student that also predicts the hint learns what the teacher
knew when it chose that tree.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gardenpath.decoding.decoder import Projected

HINT_SIZE = 256
#: [words, HINT_SIZE]
Hint = NDArray[np.int8]
Hints = Mapping[tuple[str, ...], Hint]
_LARGEST = 100  # a generative model keeps its words' numbers among their vectors
_STEPS = 32  # of the integers, to a standard deviation


def as_hints(projected: Projected, lengths: list[int]) -> list[Hint]:
    """Each sentence's. A random projection keeps the distances between words, and needs no fit."""
    ordinary = np.where(np.abs(projected) < _LARGEST, projected, 0)
    short = ordinary.reshape(-1, projected.shape[-1]) @ _projection(projected.shape[-1])
    short *= _STEPS / (short.std(-1, keepdims=True) + 1e-9)
    hints = np.rint(short).clip(-127, 127).astype(np.int8).reshape(*projected.shape[:2], -1)
    return [hints[:length, column] for column, length in enumerate(lengths)]


@cache
def _projection(width: int) -> NDArray[np.float32]:
    # The stream of this older generator is frozen, so kept hints go together with new ones.
    return np.random.RandomState(0).standard_normal((width, HINT_SIZE)).astype(np.float32)
