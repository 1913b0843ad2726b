"""The snapshots of a transition system's stream: partial trees."""

import copy
from itertools import compress
from typing import Any, Self

from gardenpath.cy_ext.online import OnlineSearch
from gardenpath.metrics.surprisal import Measures, by_name, measures
from gardenpath.roles.reranking import Follower
from gardenpath.snapshot import Changes, Record, Snapshot
from gardenpath.trees.dependency import DependencyTree
from gardenpath.trees.drawing import UNKNOWN, draw
from gardenpath.trees.phrase import PhraseTree, Span, open_spans
from gardenpath.trees.propositions import Triple
from gardenpath.trees.sentence import Part


class TreeSnapshot(Snapshot):
    __slots__ = ("_only_agreed", "_search", "_states")

    def __init__(self, record: Record, search: OnlineSearch) -> None:
        Snapshot.__init__(self, record)
        self._search, self._states, self._only_agreed = search, search.states(), False

    @property
    def components(self) -> int:
        return self._search.components(self._states[0])

    @property
    def agreed(self) -> Self:
        shared = copy.copy(self)
        shared._only_agreed = True
        return shared

    @property
    def measures(self) -> list[Measures]:
        return measures(self._search, 0, self.consumed)

    def parts(self) -> list[Part]:
        return self._record.codec.parts(self._search.agreed_items(self._speaking))

    def changes_since(self, earlier: Snapshot | None) -> Changes:
        changes, search = super().changes_since(earlier), self._search
        old = earlier._states if isinstance(earlier, TreeSnapshot) else [0]
        withdrawn, added = search.edits(old[0], self._states[0])
        common = search.common_ancestor(old + self._states)
        settled = set(search.agreed_items(old, common))
        agreed = [item for item in search.agreed_items(self._states, common) if item not in settled]
        parts = map(self._record.codec.parts, (added, withdrawn, agreed))
        return Changes(changes.tagged, *parts)

    def extras(self, first: int = 0) -> dict[str, Any]:
        if not self._search.generative:
            return {}
        return by_name(measures(self._search, first, self.consumed))

    def __str__(self) -> str:
        return draw(self._picture())

    def _repr_svg_(self) -> str | None:
        return self._picture()._repr_svg_()

    def _picture(self) -> DependencyTree | PhraseTree:
        raise NotImplementedError

    @property
    def _speaking(self) -> list[int]:
        """The hypotheses that must all have something for this snapshot to show it."""
        return self._states if self._only_agreed else self._states[:1]


class DependencySnapshot(TreeSnapshot):
    __slots__ = ()

    @property
    def heads(self) -> list[int | None]:
        """None while open. The root and lifted arcs stay open until the sentence is finished."""
        return self._by_word(1)

    @property
    def deprels(self) -> list[str | None]:
        return self._by_word(2)

    @property
    def xpos(self) -> list[str | None]:
        return self._tags(1)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"xpos": self.xpos, "heads": self.heads, "deprels": self.deprels}

    def _picture(self) -> DependencyTree:
        heads = [head or 0 for head in self.heads]
        return DependencyTree(self.words, heads, _filled(self.deprels), _filled(self.tags))

    def _by_word(self, place: int) -> list[Any]:
        found: list[Any] = [None] * self._length
        for arc in self.parts():
            found[arc[0] - 1] = arc[place]
        return found


class PhraseSnapshot(TreeSnapshot):
    __slots__ = ()

    def spans(self) -> set[Span]:
        """The closed nodes."""
        return set(self.parts())

    def open_nodes(self) -> list[tuple[int, tuple[str, ...]]]:
        """(start, labels) of the nodes that can still grow, from the outside in."""
        search = self._search
        if not search.system.stack_is_open:
            return []
        labels = search.system.codec.labels
        best, *others = map(search.stack, self._speaking)
        shared = set(best).intersection(*others)
        nodes = [(start, labels[label]) for start, label in best if (start, label) in shared]
        return [node for node in nodes if node[1]]

    def predicted_nodes(self) -> list[tuple[int, tuple[str, ...]]]:
        """Those open nodes that a later word has to verify. Only PLTAG has any."""
        return list(compress(self.open_nodes(), self._predicted()))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"spans": self.parts(), "open": self.open_nodes()}

    def _predicted(self) -> list[bool]:
        search, labels = self._search, self._record.codec.labels
        cells = zip(search.stack(self._states[0]), search.predicted(self._states[0]), strict=True)
        marked = [((start, labels[label]), flag) for (start, label), flag in cells]
        shown = set(self.open_nodes())
        return [flag for node, flag in marked if node in shown]

    def _picture(self) -> PhraseTree:
        growing = open_spans(self.open_nodes(), self.consumed, self._predicted())
        return PhraseTree(self.words, self.parts() + growing, _filled(self.tags))


class RoleSnapshot(PhraseSnapshot):
    """PLTAG's. Its best hypothesis is the reranker's."""

    __slots__ = ("_follower",)

    def __init__(self, record: Record, search: OnlineSearch, follower: Follower) -> None:
        super().__init__(record, search)
        best = follower.best(search)
        self._follower, self._states = follower, [best, *(s for s in self._states if s != best)]

    @property
    def triples(self) -> list[Triple]:
        """Who does what to whom so far, with None for a word that is still missing."""
        return self._follower.triples(self._states[0])

    def changed_triples(self, earlier: "RoleSnapshot | None") -> tuple[list[Triple], list[Triple]]:
        """Those added and those withdrawn since an earlier snapshot, as in `changes_since`."""
        self._check_same(earlier)
        return self._follower.changes(earlier._states[0] if earlier else 0, self._states[0])

    def extras(self, first: int = 0) -> dict[str, Any]:
        found = {
            "predicted": self.predicted_nodes(),
            "triples": [t.to_dict() for t in self.triples],
        }
        return super().extras(first) | found


SNAPSHOT_TYPES = {"dependency": DependencySnapshot, "phrase": PhraseSnapshot}


def _filled(values: list[str | None]) -> list[str]:
    return [value or UNKNOWN for value in values]
