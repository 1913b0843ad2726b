"""The words that a generative model draws from. Every string is one of them.

A word that is not listed counts as its unknown-word class, which depends on its shape and ending.
The words fall into groups by their commonest tag, so that drawing one takes two small softmaxes.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

import numpy as np

from gardenpath.decoding.decoder import Projected
from gardenpath.scorers.lexicon import plain_form
from gardenpath.trees.files import Tree

VOCABULARY = "vocabulary.json"
LARGEST_GROUP = 128
_ENDINGS = "ing", "ed", "ly", "ion", "er", "al", "y", "s", ""
_SHAPES = "number", "symbol", "capitals", "capitalised", "hyphenated"
UNKNOWN_CLASSES = [f"<unknown {name}>" for name in (*_SHAPES, *(f"-{end}" for end in _ENDINGS))]


def unknown_class(word: str) -> str:
    shapes = (
        any(map(str.isdigit, word)),
        not any(map(str.isalpha, word)),
        word.isupper(),
        word[:1].isupper(),
        "-" in word,
    )
    return UNKNOWN_CLASSES[[*shapes, *map(word.endswith, _ENDINGS)].index(True)]


class Vocabulary:
    def __init__(self, groups: list[list[str]]) -> None:
        self.groups, self.sizes = groups, list(map(len, groups))
        self.numbers = {word: number for number, word in enumerate(chain(*groups))}
        if not self.numbers.keys() >= set(UNKNOWN_CLASSES) or len(self.numbers) != sum(self.sizes):
            raise ValueError("a vocabulary has each word, and each class of unknown ones, once")

    @classmethod
    def from_trees(cls, trees: Iterable[Tree], size: int) -> "Vocabulary":
        """Words that are seen once are left to train the unknown-word classes."""
        pairs = Counter(chain.from_iterable(zip(t.words, t.tags, strict=True) for t in trees))
        counts, tags = Counter[str](), dict[str, str]()
        for (word, tag), count in pairs.most_common():
            counts[form := plain_form(word)] += count
            tags.setdefault(form, tag)
        by_tag = defaultdict(list)
        for word, count in counts.most_common(size):
            if count > 1 and word not in UNKNOWN_CLASSES:
                by_tag[tags[word]].append(word)
        runs = (
            (words, i) for words in by_tag.values() for i in range(0, len(words), LARGEST_GROUP)
        )
        return cls([UNKNOWN_CLASSES, *(words[i : i + LARGEST_GROUP] for words, i in runs)])

    def to_bytes(self) -> bytes:
        return json.dumps(self.groups, separators=(",", ":")).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Vocabulary":
        return cls(json.loads(data))

    def number(self, word: str) -> int:
        if word not in self.numbers and (word := plain_form(word)) not in self.numbers:
            word = unknown_class(word)
        return self.numbers[word]

    def numbered(self, projected: Projected, sentences: list[list[str]], width: int) -> Projected:
        """The projected words with one more vector each, which begins with the word's number."""
        numbers = np.zeros((*projected.shape[:-1], width), np.float32)
        by_word = numbers.reshape(-1, len(sentences), width)
        for column, words in enumerate(sentences):
            by_word[: len(words), column, 0] = list(map(self.number, words))
        return np.concatenate([projected, numbers], -1)
