"""Trees over what a speech recogniser gives: lower-cased words without punctuation."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, compress

from gardenpath.trees.dependency import DependencyTree
from gardenpath.trees.files import Tree
from gardenpath.trees.phrase import PhraseTree, Span

# Unicode calls these punctuation, but they are read aloud.
_READ_ALOUD = "%&#@§"


@lru_cache(1 << 16)
def is_spoken(word: str) -> bool:
    return any(
        mark in _READ_ALOUD or not (mark == "`" or unicodedata.category(mark).startswith("P"))
        for mark in word
    )


def spoken_words(words: Iterable[str]) -> list[str]:
    return [word.lower() for word in words if is_spoken(word)]


def as_speech(tree: Tree) -> Tree | None:
    """None if nothing would be left, or a dependency tree would lose its root."""
    kept = list(map(is_spoken, tree.words))
    words = spoken_words(tree.words)
    #: How many words are kept among the first so many.
    before = list(accumulate(kept, initial=0))
    tags = list(compress(tree.tags, kept))
    if not words:
        return None
    if isinstance(tree, PhraseTree):
        return PhraseTree(words, _narrowed(tree.brackets, before), tags)
    heads = []
    for head in compress(tree.heads, kept):
        while head and not kept[head - 1]:
            if not (head := tree.heads[head - 1]):
                return None
        heads.append(before[head])
    deprels, xpos = (list(compress(column, kept)) for column in (tree.deprels, tree.xpos))
    return DependencyTree(words, heads, deprels, tags, xpos)


def _narrowed(brackets: list[Span], before: list[int]) -> list[Span]:
    """Brackets that come to cover the same words join in one chain."""
    found: list[Span] = []
    for start, end, chain in brackets:
        start, end = before[start], before[end]
        if found and found[-1][:2] == (start, end):
            chain += found.pop()[2]
        if start < end:
            found.append((start, end, chain))
    return found
