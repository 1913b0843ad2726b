"""A PLTAG lexicon as the tables of integers that its transition system runs on.

An open node has a *dot*, which says how far its elementary tree has come. While the tree is only
predicted, the dot is a beginning that several trees share. After the anchor, it is the place of
the next token in the row of all trees' tokens. The beginnings are numbered after those places.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import takewhile

from gardenpath.trees.elementary import ANCHOR, Elementary, Kind, Mark
from gardenpath.trees.lexicon_codec import LexiconCodec

#: It follows each tree's tokens.
END = len(Mark)
NONE = -1
#: Of the kinds of dots that the scorer tells apart. The last stands for all the rarer ones.
N_CLASSES = 384


class Tables:
    def __init__(self, codec: LexiconCodec) -> None:
        self.chains = {chain: number for number, chain in enumerate(codec.labels)}
        self.n_places = sum(len(tree.tokens) + 1 for tree in codec.trees)
        #: Each token's mark and label, and the dot after it.
        self.tokens: list[tuple[int, int, int]] = []
        #: Each tree's kind, host, first token, whether it has an anchor, and its slots after that.
        self.trees: list[tuple[int, int, int, int, int]] = []
        #: For each dot: its class, its tokens so far, and whether its node is its tree's root.
        self.dots: dict[int, tuple[int, int, int]] = {}
        #: From a beginning and a slot's label to the next beginning.
        self.filled: dict[tuple[int, int], int] = {}
        #: From an operation's name and a label or dot to the trees that it can take.
        self.fitting: dict[tuple[str, int], list[int]] = defaultdict(list)
        self._beginnings: dict[Elementary, int] = {}
        self._classes: dict[Hashable, int] = {}
        for number, tree in enumerate(codec.trees):
            self._add(number, tree)
        for dot, label in self.filled:
            self.fitting["substitute-at", dot] += self.fitting["substitute", label]
        for trees in self.fitting.values():
            trees.sort()

    def label(self, name: str) -> int:
        return self.chains[(name,) if name else ()]

    def _add(self, number: int, tree: Elementary) -> None:
        first, tokens = len(self.tokens), tree.tokens
        anchor = len(tokens) if tree.is_prediction else tokens.index(ANCHOR)
        host = self.label(tree.host) if tree.kind else NONE
        self.trees.append((tree.kind, host, first, anchor < len(tokens), len(tree.right_slots())))
        dots, depth = [NONE], 0
        for place, (mark, name) in enumerate(tokens, 1):
            depth += (mark == Mark.OPEN) - (mark == Mark.CLOSE)
            if place <= anchor:
                beginning = tree._replace(tokens=tokens[:place])
                dot = self._beginnings.setdefault(beginning, self.n_places + len(self._beginnings))
                key: Hashable = tree.kind, tokens[0], tokens[:place][-3:]
                if mark == Mark.SLOT:
                    self.filled[dots[-1], self.label(name)] = dot
            else:
                dot, key = first + place, (tree.kind, tokens[0], anchor, tokens[place:][:3])
            found = min(self._classes.setdefault(key, len(self._classes)), N_CLASSES - 1)
            self.dots[dot] = found, place, depth == 1
            self.tokens.append((mark, self.label(name), dot))
            dots.append(dot)
        self.tokens.append((END, NONE, NONE))
        self._file(number, tree, dots[: anchor + 1])

    def _file(self, number: int, tree: Elementary, dots: list[int]) -> None:
        """Under each operation that can take the tree."""
        tokens = tree.tokens[: len(dots) - 1]
        opened = [name for _, name in takewhile(lambda token: token[0] == Mark.OPEN, tokens)]
        keys = {(Kind(tree.kind).name, self.label(tree.host))}
        if not tree.kind:
            keys = {("substitute", self.label(opened[0]))}
        # Only the prefix tree can fill a slot on the way to the anchor.
        keys = keys if len(opened) == len(tokens) else set()
        if tree.kind in (Kind.INITIAL, Kind.LEFT):
            if len(opened) == len(tokens):
                keys |= {("begin", 0), *(("adjoin-up", self.label(name)) for name in opened)}
            elif all(mark == Mark.OPEN for mark, _ in tokens[len(opened) + 1 :]):
                keys.add(("substitute-up", self.label(tokens[len(opened)][1])))
        # It verifies a beginning if it has only nodes to add. A prediction must add at least one.
        for place in range(len(tokens), 0, -1):
            if place < len(tokens) or not tree.is_prediction:
                keys.add(("verify", dots[place]))
            if tokens[place - 1][0] != Mark.OPEN:
                break
        for key in keys:
            self.fitting[key].append(number)
