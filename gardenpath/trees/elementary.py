"""The elementary trees of PLTAG.

One is a path of nodes down to its anchor, with substitution nodes beside the path, and is kept as
tokens in reading order. A prediction tree is the beginning of such a tree, without an anchor.
"""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple


class Kind(IntEnum):
    INITIAL = 0
    #: Auxiliary trees whose root merges with the node they adjoin to, as its head's sisters.
    LEFT = 1
    RIGHT = 2
    #: Auxiliary trees that add a level: over a finished node, and over a predicted one.
    FOOT_FIRST = 3
    FOOT_LAST = 4


class Mark(IntEnum):
    OPEN = 0
    SLOT = 1
    ANCHOR = 2
    CLOSE = 3


Token = tuple[int, str]
ANCHOR: Token = (Mark.ANCHOR, "")
CLOSE: Token = (Mark.CLOSE, "")
#: In a picture, it follows the label of a node that no word has verified yet.
PREDICTED = "?"
#: Where a token's place is asked for: the tree as a whole.
ROOT = -1


_PHRASE = r"\([(_]*(\*[_)]*\))?"
#: For each kind, the orders that its marks may have.
_SHAPES = [re.compile(shape) for shape in (_PHRASE, *[rf"\*|{_PHRASE}"] * 2, _PHRASE, r"\*")]


class Elementary(NamedTuple):
    kind: int
    #: The label of an auxiliary tree's root and foot.
    host: str
    tokens: tuple[Token, ...]

    @classmethod
    def from_json(cls, given: Sequence[Any]) -> "Elementary":
        kind, host, tokens = given
        tree = cls(Kind(kind), host, tuple((Mark(mark), label) for mark, label in tokens))
        marks = "".join("(_*)"[mark] for mark, _ in tree.tokens)
        is_whole = marks.count("(") == marks.count(")")
        if not _SHAPES[tree.kind].fullmatch(marks) or is_whole == tree.is_prediction:
            raise ValueError("a malformed elementary tree")
        return tree

    @property
    def is_prediction(self) -> bool:
        return ANCHOR not in self.tokens

    @property
    def category(self) -> str:
        return "prediction" if self.is_prediction else "auxiliary" if self.kind else "initial"

    @lru_cache(1 << 14)  # noqa: B019 (a bounded number of small tuples)
    def right_slots(self) -> tuple[int, ...]:
        """The places of the substitution nodes after the anchor."""
        first = len(self.tokens) if self.is_prediction else self.tokens.index(ANCHOR)
        return tuple(i for i in range(first, len(self.tokens)) if self.tokens[i][0] == Mark.SLOT)

    def show(self, anchor: str = "◊", notes: Mapping[int, str] | None = None) -> str:
        """In brackets, with ↓ for substitution and * for the foot. `notes` follow their nodes."""
        notes, host = notes or {}, self.host or "TOP"
        predicted, parts, depth = PREDICTED * self.is_prediction, [], 0
        for place, (mark, label) in enumerate(self.tokens):
            note = notes.get(place, "") + (notes.get(ROOT, "") if not place else "")
            depth += (mark == Mark.OPEN) - (mark == Mark.CLOSE)
            shown = f"({label or 'TOP'}{predicted}", f"{label}↓", anchor, ")"
            parts.append(shown[mark] + note)
        if self.kind == Kind.FOOT_FIRST:
            parts.insert(1, f"{host}*")
        text = " ".join(parts).replace(" )", ")") + ")" * depth
        if self.kind in (Kind.INITIAL, Kind.FOOT_FIRST):
            return text
        if self.kind == Kind.FOOT_LAST:
            return f"({host} {text} {host}*)"
        return f"[{host} {text} {host}*]" if self.kind == Kind.LEFT else f"[{host} {host}* {text}]"
