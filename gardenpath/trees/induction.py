"""Cuts a tree into elementary trees, and orders them into an incremental derivation.

A path of head children becomes a tree, its arguments become substitution nodes, and modifiers
become auxiliary trees. So does a node whose head child has its own label. The nodes that connect a
word to those before it, but belong to a later word's tree, become prediction trees.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from gardenpath.trees.elementary import ANCHOR, CLOSE, Elementary, Kind, Mark, Token
from gardenpath.trees.nodes import Node, is_punctuation, nodes_of
from gardenpath.trees.phrase import PhraseTree

Step = tuple[str, Elementary | None]
"""A move's name, and the tree that it takes."""


@dataclass(slots=True, eq=False)
class _Use:
    """One word's elementary tree in the sentence."""

    tree: Elementary
    word: int


class Cut:
    def __init__(self, tree: PhraseTree) -> None:
        phrases, self._words = nodes_of(tree)
        #: For each phrase: its tree, and the place of its token there.
        self._owners: dict[Node, tuple[_Use, int]] = {}
        self._uses: dict[int, _Use] = {}
        self._feet: set[Node] = set()
        self._waiting = [(root, Kind.INITIAL, "") for root in phrases[-1:]]
        while self._waiting:
            self._take(*self._waiting.pop())

    def entries(self) -> list[Elementary]:
        """Each word's tree."""
        return [self._uses[word].tree for word in range(len(self._words))]

    def _take(self, node: Node, kind: Kind, host: str) -> None:
        before: list[Token] = []
        after: list[Token] = []
        places: dict[Node, int] = {}
        while node.children:
            if kind == Kind.FOOT_FIRST and not before:
                head, arguments = 1, _conjunct(node)
            else:
                node = self._below_auxiliaries(node, places, len(before))
                head, arguments = node.head, node.arguments
            places[node] = len(before)
            first = kind == Kind.FOOT_FIRST and not before
            self._set_aside(node, {head, 0} if first else {head}, head, arguments)
            slots = {place: (Mark.SLOT, node.children[place].label) for place in arguments}
            before += [(Mark.OPEN, node.label), *(slots[p] for p in arguments if p < head)]
            after = [*(slots[p] for p in arguments if p > head), CLOSE, *after]
            node = node.children[head]
        use = _Use(Elementary(kind, host, (*before, ANCHOR, *after)), node.start)
        self._uses[node.start] = use
        for phrase, place in places.items():
            self._owners[phrase] = use, place

    def _below_auxiliaries(self, node: Node, places: dict[Node, int], place: int) -> Node:
        """Pass the levels that auxiliary trees add. One with its foot last stands in for it."""
        is_foot = False
        while True:
            head = node.children[node.head]
            recursive = bool(head.children) and head.label == node.label and len(node.children) > 1
            anchor = _auxiliary(node) if recursive else None
            if recursive and not node.head:
                self._waiting.append((node, Kind.FOOT_FIRST, node.label))
                node = head
                continue
            if is_foot:
                self._feet.add(node)
            if anchor is None:
                return node
            self._waiting.append((node.children[anchor], Kind.FOOT_LAST, node.label))
            self._set_aside(node, {anchor, node.head}, node.head, ())
            places[node], node, is_foot = place, head, True

    def _set_aside(
        self, node: Node, taken: set[int], head: int, arguments: tuple[int, ...]
    ) -> None:
        for place, child in enumerate(node.children):
            if place in arguments:
                self._waiting.append((child, Kind.INITIAL, ""))
            elif place not in taken:
                self._waiting.append((child, Kind.LEFT if place < head else Kind.RIGHT, node.label))

    def steps(self) -> Iterator[Step]:
        stack: list[Node] = []
        for word in self._words:
            yield "read", None
            while stack and stack[-1].end <= word.start:
                stack.pop()
                yield "up", None
            new = self._to_open(word, stack[-1] if stack else None)
            yield from self._connect(word.start, new, at_root=not stack)
            stack += new
        if self._words:
            yield "finish", None

    def _to_open(self, word: Node, innermost: Node | None) -> list[Node]:
        """From the top down."""
        path, node = [], word.parent
        while node is not innermost and node is not None:
            use, place = self._owners[node]
            # A tree with its foot first waits until the foot is finished.
            if place or use.tree.kind != Kind.FOOT_FIRST or node.children[0].end <= word.start:
                path.append(node)
                if innermost is None and word.start and node.start == 0 and not place:
                    break  # the prefix tree grows upwards by one elementary tree
            node = node.parent
        if not word.start:
            stuck = [node for node in path if not self._can_grow_up_to(node)]
            top = self._owners[stuck[-1]][0] if stuck else self._uses[0]
            places = [place for place, node in enumerate(path) if self._owners[node][0] is top]
            path = path[: places[-1] + 1] if places else []
        return path[::-1]

    def _can_grow_up_to(self, node: Node) -> bool:
        """Whether a node at the left edge can come after its first child, or must be predicted."""
        use, place = self._owners[node]
        if node.children[0] is self._words[0] and self._uses[0].tree.kind == Kind.FOOT_LAST:
            return False
        # Upward adjunction takes the highest node with the right label.
        is_modified = node.head > 0 and 0 not in node.arguments
        return not (is_modified and (Mark.OPEN, node.label) in use.tree.tokens[:place])

    def _connect(self, word: int, new: list[Node], at_root: bool) -> Iterator[Step]:
        own = self._uses[word]
        while new:
            if new[0] in self._feet:
                yield "descend", None
                new = new[1:]
                continue
            use, place = self._owners[new[0]]
            run = list(takewhile(lambda n: self._owners[n][0] is use and n not in self._feet, new))  # noqa: B023
            new, length = new[len(run) :], self._owners[run[-1]][1] + 1
            move = "verify" if place else "adjoin" if use.tree.kind else "substitute"
            if at_root and not word:
                move = "begin"
            elif at_root and use.tree.kind != Kind.FOOT_FIRST:
                host = [node for node in run if node.start < word][-1]
                move = "substitute-up" if 0 in host.arguments else "adjoin-up"
                length += move == "substitute-up" and host is run[-1]
            at_root = False
            if use is own and not new:
                yield move, use.tree
                return
            yield move, use.tree._replace(tokens=use.tree.tokens[:length])
        yield "begin" if at_root else "verify" if len(own.tree.tokens) > 1 else "adjoin", own.tree


def _auxiliary(node: Node) -> int | None:
    """The place of the first word before the head child."""
    before = enumerate(node.children[: node.head])
    return next((p for p, c in before if not c.children and not is_punctuation(c.label)), None)


def _conjunct(node: Node) -> tuple[int, ...]:
    """After a conjunction or a comma, the next phrase of the same kind is its argument."""
    if node.children[1].children:
        return ()
    later = range(2, len(node.children))
    return tuple(
        p for p in later if node.children[p].children and node.children[p].label == node.label
    )[:1]
