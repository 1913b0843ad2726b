"""Role propagation: a hypothesis's triples, carried from one word to the next.

A pair of a predicate and an argument is judged once, when the later of the two words arrives. The
incomplete triples are read off the open nodes: a verb's unfilled slots lack their argument, and a
phrase under a predicted node lacks its predicate.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from gardenpath.roles import pairs, prefix
from gardenpath.roles.pairs import Pair, Text
from gardenpath.roles.prefix import Child, Link, Node
from gardenpath.transitions.pltag import Pltag
from gardenpath.trees.elementary import ROOT, Elementary, Kind
from gardenpath.trees.nodes import defers, is_punctuation
from gardenpath.trees.propositions import Triple

_HIGHEST = 12  # how many open nodes can have incomplete triples
_RECALLED = 12  # how many triples back a predicate's other roles are looked for


class Judge(Protocol):
    def __call__(self, pair: Pair, features: tuple[str, ...]) -> str | None:
        """The role, or None if it is no argument."""


class Chain(NamedTuple):
    """A list that shares its beginning."""

    last: Triple
    before: "Chain | None"


class Analysis(NamedTuple):
    """A hypothesis between two words."""

    before: "Analysis | None" = None
    words: int = 0
    top: Node | None = None
    #: A first word that has no node, and the label of the prefix tree's foot.
    lone: Node | None = None
    host: str = ""
    complete: Chain | None = None
    #: The last word's tree, and what else the last transition did, for the reranker.
    tree: int = -1
    events: tuple[str, ...] = ()
    gave_up: bool = False

    def triples(self, since: Chain | None = None) -> Iterator[Triple]:
        """The complete ones, from the latest back."""
        chain = self.complete
        while chain is not None and chain is not since:
            yield chain.last
            chain = chain.before


class Gap(NamedTuple):
    """An incomplete triple, and the keys of its roles in the lexicon, the most specific first."""

    argument: int | None
    predicate: int | None
    keys: tuple[str, str]


def slot_keys(tree: int, slot: int, word: str) -> tuple[str, str]:
    return f"{tree} {slot} {word}", f"{tree} {slot}"


class Propagation:
    """Over one sentence, whose words and tags are in `text` before their actions come."""

    def __init__(self, system: Pltag, judge: Judge) -> None:
        self.text = Text([""], [""])
        self._moves, self._trees, self._judge = system.moves, system.codec.trees, judge

    def add_word(self, word: str, tag: str) -> None:
        self.text.words.append(word.lower().encode(errors="replace").decode())
        self.text.tags.append(tag)

    def after(self, before: Analysis, actions: Iterable[int]) -> Analysis:
        """The actions are those of one word, or those that end the sentence."""
        top, closed, host, word = before.top, before.lone, before.host, before.words + 1
        move, events, number = "", [], -1
        for action in actions:
            if action >= len(self._moves):
                tree = self._trees[number := action - len(self._moves)]
                events.append(f"{move} {top.label if top else ''} {number}")
                at_root = top is None and move != "adjoin"
                top = prefix.grow(top, closed, host, move, tree, word)
                host = tree.host if at_root else host
            elif (move := self._moves[action]) == "up" and top:
                events.append(" ".join([top.label, *(child.label for child in top.children)]))
                closed, top = top, prefix.close(top)
            elif move == "descend" and top:
                top = prefix.descend(top, word)
            elif move == "give-up":
                before = before._replace(gave_up=True)
        if number < 0:
            return before._replace(before=before, top=None, lone=None, tree=-1, events=(*events,))
        top, lone, found = self._take_word(top, number, self._trees[number], word)
        complete = before.complete
        for pair in found:
            roles = _numbered_roles(complete, pair.predicate)
            if role := self._judge(pair, pairs.features(pair, self.text, roles)):
                complete = Chain(Triple(role, pair.argument.head, pair.predicate), complete)
        return Analysis(before, word, top, lone, host, complete, number, (*events,))

    def _take_word(
        self, top: Node | None, number: int, tree: Elementary, word: int
    ) -> tuple[Node | None, Node | None, list[Pair]]:
        text, tag = self.text, self.text.tags[word]
        if top is None:
            return None, Node(tag, Link.MODIFIER, ROOT, word, word, None, False, 0), []
        if len(tree.tokens) == 1:
            link = Link.AUXILIARY if tree.kind == Kind.FOOT_LAST else Link.MODIFIER
            child = Child(tag, link, ROOT, word, word)
            found = (
                []
                if is_punctuation(tag)
                else [*pairs.with_earlier_predicates(child, top, False, text)]
            )
            return prefix.adopt(top, child), None, found
        child = Child(tag, Link.SPINE, ROOT, word, word)
        passes_on = defers(top.label, text.words, text.tags, word)
        top, found = prefix.anchored(top, number, tree, child, passes_on), []
        if top.head == word:
            found += pairs.with_earlier_predicates(top.as_child(), top.parent, top.passes, text)
            found += pairs.with_participles(top, child, text)
        if top.anchor == word and pairs.is_verbal(top, text):
            found += pairs.with_earlier_arguments(top, text)
        return top, None, found

    def gaps(self, analysis: Analysis) -> Iterator[Gap]:
        words = self.text.words

        def early(child: Child, context: str) -> Gap:
            key = f"{context}>{child.label} {child.link == Link.AUXILIARY:d}"
            return Gap(child.head, None, (f"{key} {words[child.head]}", key))

        node = analysis.top or analysis.lone
        below: Node | None = None
        verified, head = False, 0  # of the node below
        for _ in range(_HIGHEST):
            if node is None:
                if below and head:
                    yield early(below.as_child()._replace(head=head), f"*{analysis.host}")
                return
            on_spine = below is not None and below.link == Link.SPINE
            verified = bool(node.anchor) or (on_spine and verified)
            if not verified:
                yield from (early(child, node.label) for child in node.children if child.head)
                if below and head and not on_spine:
                    yield early(below.as_child()._replace(head=head), node.label)
            elif pairs.is_verbal(node, self.text) and node.link != Link.OVER:
                filling = [below.slot] if below and below.slot != ROOT and not head else []
                for slot in (*filling, *node.slots):
                    yield Gap(None, node.anchor, slot_keys(node.tree, slot, words[node.anchor]))
            head = node.head or (head if below and below.passes else 0)
            below, node = node, node.parent


def _numbered_roles(chain: Chain | None, predicate: int) -> str:
    roles = set()
    for _ in range(_RECALLED):
        if chain is None:
            break
        role, _argument, of, _candidates = chain.last
        if of == predicate and role and role[-1].isdigit():
            roles.add(role[0] + role[-1])
        chain = chain.before
    return "".join(sorted(roles))
