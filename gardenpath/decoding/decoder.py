"""What a parser asks of whatever finds its trees."""

from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from gardenpath.errors import InputError
from gardenpath.transitions.charts import AnySystem
from gardenpath.trees.constraints import Constrained
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Sentence

Projected = NDArray[np.float32]
"""[words, sentences, size]: all that the scorer needs to know of each word."""
Tags = NDArray[np.int64]
"""[words, sentences, columns]"""
Encoded = tuple[Projected, Tags]


class Decoder(Protocol):
    @property
    def system(self) -> AnySystem: ...

    #: The most words in a sentence.
    @property
    def longest(self) -> int: ...

    @property
    def default_beam(self) -> int: ...

    def decode(self, sentences: list[Sentence], encoded: Encoded, beam: int) -> list[Tree]: ...

    def shares(self, trees: list[Tree], projected: Projected) -> list[list[float]]:
        """For each part of each tree, the model's own, uncalibrated probability of it."""


@runtime_checkable
class CodeDecoder(Decoder, Protocol):
    """One that sees nothing of a word but a learned tag."""

    def codes(self, projected: Projected) -> NDArray[np.int64]:
        """[words, sentences]"""


def check_length(sentence: Sentence, decoder: Decoder) -> None:
    if len(sentence.words) > decoder.longest:
        cause = f"{decoder.system.name} takes sentences of up to {decoder.longest:,} words"
        raise InputError(cause, sentence.origin)


def trees_from(
    system: AnySystem, sentences: list[Sentence], items: bytes, ends: list[int], tags: Tags
) -> list[Tree]:
    """Trees from arcs or brackets, with any given ones that the search could not make."""
    trees = system.codec.decode(sentences, items, ends, tags)
    for sentence, tree in zip(sentences, trees, strict=True):
        if isinstance(sentence, Constrained):
            system.codec.impose(tree, sentence)
    return trees
