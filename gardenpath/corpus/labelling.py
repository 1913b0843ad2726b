"""Has a parser label raw text, in shards that are kept, so that no text is labelled twice."""

import gzip
import hashlib
import json
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path

import numpy as np

from gardenpath.atomic import replacing
from gardenpath.batching import windows
from gardenpath.corpus.hints import Hint, Hints, as_hints
from gardenpath.parser import Parser
from gardenpath.trees.files import OWN_FORMAT, Tree, tree_entries, valid
from gardenpath.trees.sentence import Sentence
from gardenpath.writers import WRITERS

# A stopped job loses at most one shard: about a minute's work for a large teacher on one core.
_SHARD_WORDS = 20_000
_OPEN_TEXTS = 64  # a process may hold only so many files open
_GOLD = "gold-words"  # a folder of its own keeps these trees out of the training


def shards(texts: Iterable[Iterable[Sentence]], most_words: int | None) -> Iterator[list[Sentence]]:
    """The texts take turns, so that a limit on the words keeps some of each."""
    waiting = (
        windows((Sentence(s.words, None, s.origin) for s in text if s.words), largest=_SHARD_WORDS)
        for text in texts
    )
    turns, words = deque(islice(waiting, _OPEN_TEXTS)), 0
    while turns and (most_words is None or words < most_words):
        if shard := next(turns[0], None):
            turns.rotate(-1)
            words += sum(map(len, shard))
            yield shard
        elif shard is None:
            turns.popleft()
            turns.extend(islice(waiting, 1))


@dataclass
class Labelling:
    """A teacher's trees and hints. A shard's files are named after the teacher and the words."""

    teacher: Parser
    folder: Path
    threads: int = 1
    _hinted: list[tuple[list[Tree], Path]] = field(default_factory=list)

    def trees(self, shard: list[Sentence]) -> list[Tree]:
        file = self._labelled(shard, self.folder)
        # Always from the file, so that a resumed run sees the very same trees.
        trees = list(valid(tree_entries(file, function_tags=True)))
        self._hinted.append((trees, file))
        return trees

    def hints(self, gold: list[Tree]) -> Hints:
        """For the gold trees and the shards so far, but not for a shard that has lost its file."""
        of_gold = [
            (trees, self._labelled([Sentence(tree.words) for tree in trees], self.folder / _GOLD))
            for trees in windows(gold, _SHARD_WORDS, _SHARD_WORDS)
        ]
        found: dict[tuple[str, ...], Hint] = {}
        for trees, file in self._hinted + of_gold:
            if _hint_file(file).exists():
                ends = list(accumulate(map(len, trees)))
                own = np.split(np.load(_hint_file(file)), ends[:-1])
                found |= dict(zip((tuple(tree.words) for tree in trees), own, strict=True))
        return found

    def _labelled(self, shard: list[Sentence], folder: Path) -> Path:
        writer = WRITERS[OWN_FORMAT[self.teacher.system.codec.kind]]
        content = json.dumps([self.teacher.fingerprint, [sentence.words for sentence in shard]])
        path = folder / f"{hashlib.sha256(content.encode()).hexdigest()[:16]}{writer.extension}.gz"
        if not path.exists():
            found = self.teacher.in_batches(self._label, shard, threads=self.threads)
            trees, hints = zip(*found, strict=True)
            text = "".join(writer.text(tree, number) for number, tree in enumerate(trees, 1))
            folder.mkdir(parents=True, exist_ok=True)
            with replacing(_hint_file(path)) as file:
                np.save(file, np.concatenate(hints))
            with replacing(path) as file:
                file.write(gzip.compress(text.encode(), compresslevel=4, mtime=0))
        return path

    def _label(self, batch: list[Sentence]) -> list[tuple[Tree, Hint]]:
        encoded = self.teacher.encode(batch)
        trees = self.teacher.decoder.decode(batch, encoded, self.teacher.width(None))
        return list(zip(trees, as_hints(encoded[0], list(map(len, batch))), strict=True))


def _hint_file(trees: Path) -> Path:
    return trees.with_suffix("").with_suffix(".npy")
