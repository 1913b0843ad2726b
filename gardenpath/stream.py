"""Parsing a sentence while its words arrive."""

import copy
from typing import Self

import numpy as np

from gardenpath.cy_ext.search import best_items
from gardenpath.decoding.decoder import CodeDecoder, Decoder, Encoded, Tags, trees_from
from gardenpath.decoding.roles import RoleDecoder
from gardenpath.decoding.transitions import TransitionDecoder
from gardenpath.errors import InputError, UsageError
from gardenpath.scorers.runtime import LeftToRight, Memory
from gardenpath.snapshot import CodeSnapshot, Record, Snapshot
from gardenpath.tree_snapshots import SNAPSHOT_TYPES, RoleSnapshot
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Sentence

_FIRST_CAPACITY = 32


class Stream:
    """Get one from `parser.stream()`. It serves one thread, and one sentence after another."""

    def __init__(self, encoder: LeftToRight, decoder: Decoder) -> None:
        self._encoder, self._codec, self._longest = encoder, decoder.system.codec, decoder.longest
        self._begin()

    def push(self, word: str) -> Snapshot:
        """Take one token, and return the tree so far."""
        if not isinstance(word, str):
            raise UsageError(f"a word must be a string, not {type(word).__name__}")
        words = self._record.words
        if len(words) == self._longest:
            raise InputError(f"a sentence has more than {self._longest:,} words")
        words.append(word)
        if len(words) > self._encoder.delay:
            self._consume()
        return self.snapshot()

    def snapshot(self) -> Snapshot:
        """The tree so far."""
        raise NotImplementedError

    def finish(self) -> Tree:
        """The tree that `parse` gives for these words. The next push begins a new sentence."""
        record = self._record
        while len(record.tags) < len(record.words):
            self._consume()
        if record.words:
            encoded = self._projected[: len(record.words)], np.stack(record.tags)
        else:
            encoded = self._encoder.encode([[""]])
        tree = self._decode(Sentence(record.words.copy()), encoded)
        self._begin()
        return tree

    def fork(self) -> Self:
        """An independent stream at the same point. Keep one to go back to, and try the other."""
        twin, record = copy.copy(self), self._record
        twin._record = Record(self._codec, record.words.copy(), record.tags.copy())
        twin._projected = self._projected.copy()
        return twin

    def _begin(self) -> None:
        self._record = Record(self._codec)
        self._memory: Memory = None
        self._projected = np.empty((0, 1, 0), np.float32)

    def _consume(self) -> None:
        record = self._record
        word = len(record.tags)
        projected, tags, self._memory = self._encoder.step(record.words[word:], self._memory)
        if word == len(self._projected):
            shape = max(2 * word, _FIRST_CAPACITY), *projected.shape
            self._projected = np.resize(self._projected if word else projected, shape)
        self._projected[word] = projected
        record.tags.append(tags)
        self._take(word)

    def _take(self, word: int) -> None:
        """Act on a word that has just been encoded."""
        raise NotImplementedError

    def _decode(self, sentence: Sentence, encoded: Encoded) -> Tree:
        raise NotImplementedError


class TreeStream(Stream):
    """A transition system's search, stopped until the next word arrives."""

    def __init__(self, encoder: LeftToRight, decoder: TransitionDecoder, beam: int) -> None:
        self._decoder, self._beam = decoder, beam
        self._snapshot_type = SNAPSHOT_TYPES[decoder.system.codec.kind]
        super().__init__(encoder, decoder)

    def snapshot(self) -> Snapshot:
        return self._snapshot_type(self._record, self._search)

    def fork(self) -> Self:
        twin = super().fork()
        twin._search = self._search.copy()
        return twin

    def _begin(self) -> None:
        super()._begin()
        self._search = self._decoder.online(self._beam)

    def _take(self, word: int) -> None:
        self._search.add_word()
        self._decoder.scorer.run([self._search], self._projected)

    def _decode(self, sentence: Sentence, encoded: Encoded) -> Tree:
        self._search.end()
        self._decoder.scorer.run([self._search], encoded[0])
        return self._finished(sentence, encoded[1])

    def _finished(self, sentence: Sentence, tags: Tags) -> Tree:
        return trees_from(self._decoder.system, [sentence], *best_items([self._search]), tags)[0]


class RoleStream(TreeStream):
    """PLTAG's, which reranks the beam and finds the roles after each word."""

    _decoder: RoleDecoder

    def snapshot(self) -> Snapshot:
        return RoleSnapshot(self._record, self._search, self._follower)

    def fork(self) -> Self:
        twin = super().fork()
        twin._follower = self._follower.copy(self._decoder.system)
        return twin

    def _begin(self) -> None:
        super()._begin()
        self._follower = self._decoder.follower()

    def _take(self, word: int) -> None:
        tag = self._codec.tagsets[0][self._record.tags[word][0, 0]]
        self._follower.propagation.add_word(self._record.words[word], tag)
        super()._take(word)

    def _finished(self, sentence: Sentence, tags: Tags) -> Tree:
        return self._decoder.finish(self._search, self._follower, sentence, tags)


class CodeStream(Stream):
    """Gives each word its learned tag at once, and the tree at the end."""

    def __init__(self, encoder: LeftToRight, decoder: CodeDecoder) -> None:
        self._decoder = decoder
        super().__init__(encoder, decoder)

    def snapshot(self) -> Snapshot:
        return CodeSnapshot(self._record, self._codes)

    def fork(self) -> Self:
        twin = super().fork()
        twin._codes = self._codes.copy()
        return twin

    def _begin(self) -> None:
        super()._begin()
        self._codes: list[int] = []

    def _take(self, word: int) -> None:
        self._codes.append(int(self._decoder.codes(self._projected[word : word + 1])[0, 0]))

    def _decode(self, sentence: Sentence, encoded: Encoded) -> Tree:
        return self._decoder.decode([sentence], encoded, 1)[0]
