"""The items and words of an experiment: which of them each token of a sentence belongs to."""

import re
from typing import NamedTuple

from gardenpath.trees.sentence import Sentence

_SENT_ID = re.compile(r"#\s*sent_id\s*=\s*(.*\S)")


class Place(NamedTuple):
    item: int | str
    #: The word's number in its item.
    position: int | str
    #: As it stands between spaces, with its punctuation.
    word: str


class Numbered(Sentence):
    """A sentence from a table, which has a place for each of its words between spaces."""

    __slots__ = ("places",)
    places: list[Place]


def spaced_words(sentence: Sentence) -> list[tuple[str, int]]:
    """The words as they stand between spaces, each with the number of its tokens."""
    found: list[tuple[str, int]] = []
    joined = False
    for form, first, end, misc in sentence.tokens():
        before, count = found.pop() if joined else ("", 0)
        found.append((before + form, count + end - first))
        joined = "SpaceAfter=No" in misc
    return found


class Numbering:
    """An item is a line of the input if `by_line`, and otherwise a sentence, by its id if any."""

    def __init__(self, by_line: bool) -> None:
        self._by_line, self._line, self._words = by_line, 0, 0

    def places(self, sentence: Sentence, number: int) -> list[Place]:
        """One for each token."""
        words = spaced_words(sentence)
        if isinstance(sentence, Numbered):
            own = sentence.places
        else:
            comments = sentence.annotation.comments if sentence.annotation else []
            item = next((found[1] for found in map(_SENT_ID.match, comments) if found), number)
            line = sentence.origin[1] if self._by_line and sentence.origin else 0
            before = self._words if line and line == self._line else 0
            self._line, self._words = line, before + len(words)
            own = [Place(line or item, n, word) for n, (word, _) in enumerate(words, before + 1)]
        return [place for place, (_, count) in zip(own, words, strict=True) for _ in range(count)]
