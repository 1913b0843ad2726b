"""A stream's steps over some sentences, and their form as JSON records."""

from collections.abc import Iterable, Iterator
from typing import Any

from gardenpath.snapshot import Snapshot
from gardenpath.stream import Stream
from gardenpath.trees.files import Tree

Step = tuple[int, str | None, Snapshot | Tree]
"""The sentence's number, with a word and the snapshot after it, or None and the finished tree."""


def steps(stream: Stream, words: Iterable[str | None]) -> Iterator[Step]:
    """Push each word. None ends a sentence."""
    sentence = 1
    for word in words:
        yield sentence, word, stream.finish() if word is None else stream.push(word)
        sentence += word is None


def records(found: Iterable[Step], whole: bool) -> Iterator[dict[str, Any]]:
    """For each word what it changed or, if `whole`, all so far; then the sentence's tree."""
    last = None
    for sentence, word, result in found:
        record: dict[str, Any] = {"sentence": sentence, "final": word is None}
        if not isinstance(result, Snapshot):
            last = None
            yield record | result.to_dict()
            continue
        record |= {"position": len(result), "word": word, "components": result.components}
        if whole:
            yield record | result.to_dict() | {"agreed": result.agreed.parts()}
        else:
            yield (
                record
                | vars(result.changes_since(last))
                | result.extras(last.consumed if last else 0)
            )
        last = result
