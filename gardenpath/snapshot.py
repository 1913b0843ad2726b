"""What a stream has found at one moment."""

from dataclasses import dataclass, field
from typing import Any, Self

from gardenpath.decoding.decoder import Tags
from gardenpath.errors import UsageError
from gardenpath.metrics.surprisal import Measures, not_generative
from gardenpath.trees.codec import Codec
from gardenpath.trees.drawing import visible
from gardenpath.trees.sentence import Part


@dataclass(slots=True)
class Record:
    """A sentence's words and tags. They only grow, so a snapshot need not copy them."""

    codec: Codec
    words: list[str] = field(default_factory=list)
    tags: list[Tags] = field(default_factory=list)


@dataclass(frozen=True)
class Changes:
    #: (position from 1, tag) for the words that were consumed.
    tagged: list[tuple[int, str]]
    #: Arcs or spans, as `parts()` gives them.
    added: list[Part]
    withdrawn: list[Part]
    #: Those that all hypotheses have come to agree on, and that therefore will stay.
    agreed: list[Part]


class Snapshot:
    """It is immutable. Making one takes constant time; reading it builds its lists."""

    __slots__ = ("_consumed", "_length", "_record")

    def __init__(self, record: Record) -> None:
        self._record, self._length, self._consumed = record, len(record.words), len(record.tags)

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {' '.join(self.words)!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self.to_dict() == other.to_dict()

    @property
    def words(self) -> list[str]:
        """All the words pushed so far."""
        return self._record.words[: self._length]

    @property
    def consumed(self) -> int:
        """How many of them the parser has taken in; the last `delay` are only looked at."""
        return self._consumed

    @property
    def components(self) -> int:
        """How many unconnected pieces the best hypothesis has."""
        return self._consumed

    @property
    def tags(self) -> list[str | None]:
        """None for a word that is not consumed yet. A tag is never revised."""
        return self._tags(0)

    @property
    def agreed(self) -> Self:
        """The part that all hypotheses agree on, which the finished tree is sure to have."""
        return self

    @property
    def measures(self) -> list[Measures]:
        """For each word: its surprisal, entropy, actions and whether the analysis changed."""
        raise not_generative()

    @property
    def surprisal(self) -> list[float]:
        """Each word's, in bits."""
        return [word.surprisal for word in self.measures]

    def parts(self) -> list[Part]:
        """The arcs or the closed spans, in the order in which they were made."""
        return []

    def changes_since(self, earlier: "Snapshot | None") -> Changes:
        """The difference from an earlier snapshot of this stream and sentence, or from its start.

        It takes time for the words over which hypotheses differ, not for the whole sentence.
        """
        self._check_same(earlier)
        first = 0 if earlier is None else earlier.consumed
        return Changes(list(enumerate(self._known_tags(0, first), first + 1)), [], [], [])

    def to_dict(self) -> dict[str, Any]:
        return {"words": self.words, "tags": self.tags} | self.extras()

    def extras(self, first: int = 0) -> dict[str, Any]:
        """What only some models give. What there is for each word begins with word `first`."""
        return {}

    def _check_same(self, earlier: "Snapshot | None") -> None:
        if earlier is not None and earlier._record is not self._record:
            raise UsageError("that snapshot is of another stream, fork or sentence")

    def _known_tags(self, column: int, first: int = 0) -> list[str]:
        tagset = self._record.codec.tagsets[column]
        return [tagset[tags[0, column]] for tags in self._record.tags[first : self.consumed]]

    def _tags(self, column: int) -> list[str | None]:
        return [*self._known_tags(column), *[None] * (self._length - self.consumed)]


@dataclass(frozen=True)
class CodeChanges(Changes):
    #: (position from 1, learned tag) for the words that were consumed.
    codes: list[tuple[int, int]]


class CodeSnapshot(Snapshot):
    """That of `learned-tags`, which has no tree before the sentence ends."""

    __slots__ = ("_codes",)

    def __init__(self, record: Record, codes: list[int]) -> None:
        super().__init__(record)
        self._codes = codes

    @property
    def codes(self) -> list[int | None]:
        """Each word's learned tag, or None if it is not consumed yet. It is never revised."""
        return [*self._codes[: self.consumed], *[None] * (self._length - self.consumed)]

    def changes_since(self, earlier: Snapshot | None) -> CodeChanges:
        changes = super().changes_since(earlier)
        codes = [(position, self._codes[position - 1]) for position, _ in changes.tagged]
        return CodeChanges(**vars(changes), codes=codes)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"codes": self.codes}

    def __str__(self) -> str:
        rows = zip(self.codes, self.words, strict=True)
        return "".join(f"{'?' if code is None else code:>4}  {visible(w)}\n" for code, w in rows)
