"""A prefix tree's open nodes, as the roles need them, rebuilt from PLTAG's actions.

All of it is immutable, so hypotheses share what they have in common. Words count from 1.
"""

from enum import IntEnum
from typing import NamedTuple

from gardenpath.trees.elementary import ROOT, Elementary, Kind, Mark

NONE = -1
_CHILDREN = 6  # only the last are kept, so that a step takes constant time


class Link(IntEnum):
    """How a node hangs in its parent."""

    SPINE = 0
    SLOT = 1
    MODIFIER = 2
    #: The root of a tree with its foot first, and the node that stands at that foot.
    OVER = 3
    FOOT = 4
    #: The anchor of a tree with its foot last, such as `will`.
    AUXILIARY = 5


class Child(NamedTuple):
    #: A word's is its tag.
    label: str
    link: int
    #: The place of its slot in the parent's tree, or ROOT.
    slot: int
    first: int
    #: The word that carries its content, or 0 while that has not come.
    head: int


class Node(NamedTuple):
    label: str
    link: int
    slot: int
    first: int
    head: int
    parent: "Node | None"
    #: Whether its head will be its parent's too.
    passes: bool
    #: How many of its tree's tokens lie behind.
    dot: int
    children: tuple[Child, ...] = ()
    #: Once it is verified: its tree's number, its anchor, and the places of the slots still open.
    tree: int = NONE
    anchor: int = 0
    slots: tuple[int, ...] = ()

    def as_child(self) -> Child:
        return Child(*self[:5])


def adopt(node: Node, child: Child) -> Node:
    return Node(*node[:8], (*node.children[1 - _CHILDREN :], child), *node[9:])


def close(node: Node) -> Node | None:
    """The parent, once a node is finished."""
    parent = node.parent
    if parent is None:
        return None
    # A node over another takes that one's place.
    kept = parent.children[:-1] if node.link == Link.OVER else parent.children
    child = parent.children[-1] if node.link == Link.OVER else node.as_child()
    head = parent.head or (node.head if node.passes else 0)
    own = node[-3:] if node.link == Link.SPINE and parent.link != Link.OVER else parent[-3:]
    return Node(*parent[:4], head, *parent[5:8], (*kept[1 - _CHILDREN :], child), *own)


def descend(node: Node, word: int) -> Node:
    return Node(node.label, Link.SPINE, ROOT, word, 0, node, True, node.dot)


def grow(
    top: Node | None, closed: Node | None, host: str, move: str, tree: Elementary, word: int
) -> Node | None:
    """Open a tree's nodes down to its anchor.

    `closed` is what was finished last. If that is the prefix tree, `host` is its foot's label.
    """
    link, slot, place, passes = Link.MODIFIER, ROOT, 0, False
    if top and move == "verify":
        link, place, passes = Link.SPINE, top.dot, True
    elif top and move == "substitute":
        link, slot, passes = Link.SLOT, top.slots[0] if top.slots else top.dot, bool(top.slots)
        top = Node(*top[:7], top.dot + 1, *top[8:11], top.slots[1:])
    elif closed and move == "adjoin" and tree.kind == Kind.FOOT_FIRST:
        foot = Child(closed.label, Link.FOOT, ROOT, closed.first, closed.head)
        top = Node(closed.label, Link.OVER, *closed[2:5], top, False, 1, (foot,), *closed[-3:-1])
        link, place = Link.SPINE, 1
    waiting = closed.as_child() if closed and move.endswith("-up") else None
    for dot, (mark, label) in enumerate(tree.tokens[place:], place + 1):
        if mark == Mark.ANCHOR:
            break
        if mark == Mark.OPEN:
            first = waiting.first if waiting else word
            top = Node(label, link, slot, first, 0, top, passes and not (top and top.head), dot)
            link, slot, passes = Link.SPINE, ROOT, True
        if top and waiting and mark == Mark.SLOT:
            waiting = waiting._replace(link=Link.SLOT, slot=dot - 1)
            top, waiting = top._replace(dot=dot, children=(waiting,)), None
        elif top and waiting and move == "adjoin-up" and label == host:
            top, waiting = adopt(top, waiting), None
    return top


def anchored(node: Node, number: int, tree: Elementary, word: Child, defers: bool) -> Node:
    """The lowest node of a tree, with its anchor. If that `defers`, a complement is the head."""
    slots = tree.right_slots()
    has_complement = slots and tree.tokens[slots[0] - 1][0] == Mark.ANCHOR
    head = node.head or (0 if has_complement and defers else word.head)
    children = (*node.children[1 - _CHILDREN :], word)
    own = node[-3:-1] if node.link == Link.OVER else (number, word.head)
    return Node(*node[:4], head, *node[5:8], children, own[0], own[1], slots)
