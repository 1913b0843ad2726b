"""Phrase trees with semantic roles: as a corpus gives them, and as a parser finds them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from gardenpath.trees.dependency import DependencyTree
from gardenpath.trees.nodes import nodes_of
from gardenpath.trees.phrase import PhraseTree


class Triple(NamedTuple):
    """Words count from 1, and are None while missing. An undecided role has `candidates`."""

    role: str | None
    argument: int | None
    predicate: int | None
    candidates: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        found = {"role": self.role, "argument": self.argument, "predicate": self.predicate}
        return found | ({"candidates": list(self.candidates)} if self.role is None else {})

    def show(self, words: list[str]) -> str:
        role = self.role or "{" + ", ".join(self.candidates) + "}"
        ends = (words[word - 1] if word else "nil" for word in (self.argument, self.predicate))
        return f"({', '.join([role, *ends])})"


def in_order(triples: Iterable[Triple]) -> list[Triple]:
    """By predicate and argument, with the missing ones last."""
    return sorted(triples, key=lambda t: (not t.predicate, t.predicate, not t.argument, t.argument))


class RoleTree(PhraseTree):
    """A parse with its `triples`. It is a `fallback` if no derivation was complete."""

    __slots__ = ("fallback", "triples")

    def __init__(self, tree: PhraseTree, triples: list[Triple], fallback: bool) -> None:
        super().__init__(tree.words, tree.brackets, tree.tags, tree.annotation, tree.origin)
        self.triples, self.fallback = triples, fallback

    def to_dict(self) -> dict[str, object]:
        triples = [triple.to_dict() for triple in self.triples]
        return super().to_dict() | {"triples": triples, "fallback": self.fallback}


class Argument(NamedTuple):
    """Words count from 0, and the end is exclusive."""

    predicate: int
    role: str
    start: int
    end: int


class PropBankTree(PhraseTree):
    """A gold tree with the `arguments` of its predicates."""

    __slots__ = ("arguments",)

    def __init__(self, tree: PhraseTree, arguments: list[Argument]) -> None:
        super().__init__(tree.words, tree.brackets, tree.tags, tree.annotation, tree.origin)
        self.arguments = arguments

    def verbal_triples(self, dependencies: DependencyTree | None = None) -> set[Triple]:
        """An argument stands for its head word: in the dependencies, or else by the head rules."""
        spans = {(n.start, n.end): n.content for nodes in nodes_of(self) for n in nodes}

        def head(start: int, end: int) -> int:
            if dependencies is None:  # a span that is no phrase begins with its head phrase
                return spans[
                    start, max(e for e in range(start + 1, end + 1) if (start, e) in spans)
                ]
            outward = [w for w in range(start, end) if not start < dependencies.heads[w] <= end]
            return min(outward, key=lambda word: dependencies.deprels[word] in _FUNCTION_WORDS)

        return {
            Triple(role, head(start, end) + 1, predicate + 1)
            for predicate, role, start, end in self.arguments
            if self.tags[predicate].startswith("VB")
        }


_FUNCTION_WORDS = frozenset({"punct", "case", "mark", "cc", "det", "aux", "cop"})
