"""Which predicates and arguments a new word brings together, and what a classifier sees of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gardenpath.roles.prefix import Child, Link, Node
from gardenpath.trees.nodes import BE, is_punctuation

_HIGHEST = 9  # how many nodes a search for pairs climbs
_MOST_EARLIER = 9
_PASSIVE = BE | {"get", "gets", "got", "gotten", "getting"}
_CLAUSES = frozenset({"VP", "SQ", "SINV"})


@dataclass(slots=True)
class Text:
    """A sentence so far, with a blank in place 0. The words are lower-cased."""

    words: list[str]
    tags: list[str]


class Pair(NamedTuple):
    predicate: int
    #: The number of the predicate's elementary tree, and its node just above the word.
    tree: int
    node: Node
    argument: Child
    #: The labels on the way up from the predicate, the last verb passed, and the next sister.
    path: str
    governor: int
    sister: str


def is_verbal(node: Node, text: Text) -> bool:
    if not node.anchor or text.tags[node.anchor] in ("TO", "MD"):
        return False
    return text.tags[node.anchor].startswith("VB") or node.label == "VP"


def with_earlier_predicates(
    child: Child, parent: Node | None, passes: bool, text: Text
) -> Iterator[Pair]:
    """For a phrase whose head has just come, and each one above that shares the head."""
    for _ in range(_HIGHEST):
        if parent is None:
            return
        if is_verbal(parent, text) and parent.anchor != child.head:
            sister = parent.children[-1].label if parent.children else ""
            yield Pair(parent.anchor, parent.tree, parent, child, f">{parent.label}", 0, sister)
        if not passes:
            return
        child = Child(parent.label, parent.link, parent.slot, parent.first, child.head)
        passes, parent = parent.passes, parent.parent


def with_earlier_arguments(verb: Node, text: Text) -> Iterator[Pair]:
    """For a verb that has just come: the phrases before it under each of its ancestors."""
    node: Node | None = verb
    path, governor, found = "", 0, 0
    for _ in range(_HIGHEST):
        if node is None:
            return
        if not path.endswith(f"{node.label}."):
            path += node.label
        path += "." if node.link == Link.SPINE else "/" if node.link == Link.SLOT else "+"
        if node is not verb and is_verbal(node, text):
            governor = governor or node.anchor
        sister = ""
        for child in reversed(node.children):
            if child.head and child.head != verb.anchor and not is_punctuation(child.label):
                yield Pair(verb.anchor, verb.tree, verb, child, path, governor, sister)
                if (found := found + 1) == _MOST_EARLIER:
                    return
            sister = child.label
        node = node.parent


def with_participles(noun: Node, word: Child, text: Text) -> Iterator[Pair]:
    """For a noun that has just come after words such as `running`."""
    for child in noun.children[:-1]:
        if child.label.startswith("VB") and noun.label not in _CLAUSES:
            yield Pair(child.head, -1, noun, word, "participle", 0, "")


def features(pair: Pair, text: Text, assigned: str) -> tuple[str, ...]:
    """`assigned` has the numbered roles that the predicate has given out."""
    predicate, tree, node, argument, path, governor, sister = pair
    label, link, slot, first, head = argument
    words, tags = text.words, text.tags
    verb, word, opener = words[predicate][:5], words[head], words[first]
    stem, voice = _stem(words[predicate]), _voice(predicate, node, text)
    side = "<" if head < predicate else ">"
    place = f"{side}{label} {link:d}"
    distance = abs(head - predicate).bit_length()
    return (
        f"a {stem}",
        f"b {voice} {side}",
        f"c {word}",
        f"d {tags[head]} {label}",
        f"e {place} {path}",
        f"f {stem} {place} {voice == 'passive'}",
        f"g {stem} {opener} {side}",
        f"h {opener} {place}",
        f"i {tree} {slot} {place} {voice}",
        f"j {stem} {tree} {slot}",
        f"k {word} {side} {label}",
        f"l {words[governor][:4]} {path[-12:]} {label}",
        f"m {assigned} {place} {voice}",
        f"n {sister} {place} {path[-8:]}",
        f"o {distance} {side} {path.count('+')} {path.count('/')}",
        f"p {verb} {assigned} {side}",
        f"q {opener} {tags[head]} {words[min(first + 1, head)]}",
        f"r {path} {bool(assigned)} {voice}",
        f"s {word[-3:]} {tags[first]}",
    )


def _stem(word: str) -> str:
    return (
        "be"
        if word in BE
        else word.removesuffix("ing").removesuffix("s").removesuffix("d").removesuffix("e")[:7]
    )


def _voice(predicate: int, node: Node, text: Text) -> str:
    if text.tags[predicate] not in ("VBN", "VBD"):
        return text.tags[predicate][:3].replace("VBZ", "VBP")
    above = node.parent
    auxiliaries = [c for c in above.children if c.link == Link.AUXILIARY] if above else []
    if auxiliaries:
        return "passive" if text.words[auxiliaries[-1].head] in _PASSIVE else "perfect"
    return text.tags[predicate]
