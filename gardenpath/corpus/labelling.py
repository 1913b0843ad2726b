"""Has a parser label raw text, in shards that are kept, so that no text is labelled twice."""

import gzip
import hashlib
import json
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from gardenpath.atomic import replacing
from gardenpath.batching import windows
from gardenpath.parser import Parser
from gardenpath.trees.files import OWN_FORMAT
from gardenpath.trees.sentence import Sentence
from gardenpath.writers import WRITERS

# A stopped job loses at most one shard: about a minute's work for a large teacher on one core.
_SHARD_WORDS = 20_000
_OPEN_TEXTS = 64  # a process may hold only so many files open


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


def label(teacher: Parser, shard: list[Sentence], folder: Path, threads: int = 1) -> Path:
    """The file of a shard's trees. It is named after the teacher and the words."""
    writer = WRITERS[OWN_FORMAT[teacher.system.codec.kind]]
    content = json.dumps([teacher.fingerprint, [sentence.words for sentence in shard]])
    path = folder / f"{hashlib.sha256(content.encode()).hexdigest()[:16]}{writer.extension}.gz"
    if not path.exists():
        trees = teacher.parse_many(shard, threads=threads)
        text = "".join(writer.text(tree, number) for number, tree in enumerate(trees, 1))
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(gzip.compress(text.encode(), compresslevel=4, mtime=0))
    return path
