"""Phrase-structure trees, kept flat as a list of labelled spans."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gardenpath.trees.elementary import PREDICTED
from gardenpath.trees.sentence import Annotation, Origin, Part, Sentence

if TYPE_CHECKING:
    import nltk

Span = tuple[int, int, tuple[str, ...]]
"""Start, end (exclusive) and the labels of a unary chain, from the top down."""

#: In a picture, it ends the label of a node that can still grow.
OPEN = "…"
_UNWRITABLE = re.compile(r"[()\s]")
_ESCAPES = {"(": "-LRB-", ")": "-RRB-"}


class PhraseTree(Sentence):
    """Words, their tags, and `brackets`: the spans in postorder, without the TOP wrapper."""

    __slots__ = ("brackets", "tags")
    kind = "phrase"

    def __init__(
        self,
        words: list[str],
        brackets: list[Span],
        tags: list[str] | None = None,
        annotation: Annotation | None = None,
        origin: Origin | None = None,
    ) -> None:
        Sentence.__init__(self, words, annotation, origin)
        self.brackets = brackets
        self.tags = ["_"] * len(words) if tags is None else tags

    def spans(self) -> set[Span]:
        return set(self.brackets)

    def parts(self) -> list[Part]:
        return self.brackets.copy()

    def _repr_svg_(self) -> str | None:
        """For Jupyter."""
        from gardenpath.trees.svg import MOST_DRAWN, to_svg

        return to_svg(self) if len(self) <= MOST_DRAWN else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PhraseTree) and self.to_dict() == other.to_dict()

    @property
    def tag_columns(self) -> tuple[list[str], ...]:
        return (self.tags,)

    def to_dict(self) -> dict[str, object]:
        return {"words": self.words, "tags": self.tags, "spans": self.brackets}

    def walk(self) -> Iterator[tuple[list[str], str, str, int]]:
        """For each word: the labels that open before it, its tag, itself, and how many close."""
        opening: list[list[str]] = [[] for _ in self.words]
        closing = [0] * len(self.words)
        for start, end, chain in reversed(self.brackets):
            opening[start] += chain
            closing[end - 1] += len(chain)
        return zip(opening, self.tags, self.words, closing, strict=True)

    def __str__(self) -> str:
        if not self.words:
            return ""
        parts = ["(TOP"]
        for labels, tag, word, closing in self.walk():
            for label in labels:
                parts.append("(" + label)
            parts.append(f"({tag} {word if word.isalnum() else _escape(word)}){')' * closing}")
        return " ".join(parts) + ")"

    def to_nltk(self) -> "nltk.Tree":
        """An `nltk.Tree` under a TOP node. The words are not escaped."""
        from nltk import Tree

        path = [Tree("TOP", [])]
        for labels, tag, word, closing in self.walk():
            for label in labels:
                path.append(Tree(label, []))
                path[-2].append(path[-1])
            path[-1].append(Tree(tag, [word]))
            del path[len(path) - closing :]
        return path[0]

    @staticmethod
    def from_nltk(tree: "nltk.Tree", *, function_tags: bool = False) -> "PhraseTree":
        """Convert an `nltk.Tree`, cleaned as a tree from a file would be."""
        from gardenpath.trees.tree_builder import build_from_nltk

        return build_from_nltk(tree, function_tags)


def _escape(word: str) -> str:
    return _UNWRITABLE.sub(lambda found: _ESCAPES.get(found[0], "_"), word) or "_"


def open_spans(
    nodes: list[tuple[int, tuple[str, ...]]], end: int, predicted: list[bool]
) -> list[Span]:
    """Open nodes, given from the outside in, as spans that follow the closed ones in a picture."""
    return [
        (start, end, tuple(label + (PREDICTED if flag else OPEN) for label in chain))
        for (start, chain), flag in zip(nodes, predicted, strict=True)
    ][::-1]


def single_brackets(spans: Iterable[Span]) -> Iterator[tuple[int, int, str]]:
    """The spans with their unary chains taken apart."""
    return ((start, end, label) for start, end, chain in spans for label in chain)
