"""The codec of PLTAG: the labels of phrase trees, and a lexicon of elementary trees."""

from gardenpath.trees.span_codec cimport SpanCodec

from collections import Counter, defaultdict

from gardenpath.trees.elementary import ANCHOR, CLOSE, Elementary, Kind, Mark
from gardenpath.trees.induction import Cut


cdef class LexiconCodec(SpanCodec):
    """`entries` has, for each lower-cased word, pairs of a tree's number and a count."""

    cdef readonly list trees
    cdef readonly dict tree_numbers, entries

    def __cinit__(self, labels, tagsets, trees, dict entries not None):
        self.trees = [Elementary.from_json(tree) for tree in trees]
        self.tree_numbers = {tree: number for number, tree in enumerate(self.trees)}
        self.entries = entries

    @classmethod
    def from_trees(cls, trees, LexiconCodec base=None, *, prune=False):
        """The lexicon that derives some trees. One that extends `base` keeps its numbering."""
        spans = SpanCodec.from_trees(trees, base)
        counts, by_word = Counter(), defaultdict(Counter)
        for word, pairs in base.entries.items() if base else ():
            by_word[word].update({base.trees[number]: count for number, count in pairs})
        for tree in trees:
            cut = Cut(tree)
            counts.update([used for _, used in cut.steps() if used])
            for word, entry in zip(tree.words, cut.entries()):
                by_word[word.lower()][entry] += 1
        singles = dict.fromkeys([label for chain in spans.labels for label in chain])
        found = [tree for tree, _ in counts.most_common()] + ways_on(["", *singles])
        numbers = {t: n for n, t in enumerate(dict.fromkeys((base.trees if base else []) + found))}
        entries = {
            word: [(numbers[tree], count) for tree, count in own.most_common()]
            for word, own in by_word.items()
        }
        labels = dict.fromkeys(spans.labels + [(label,) for label in singles])
        return cls(labels, spans.tagsets, numbers, entries)

    def to_json(self):
        return SpanCodec.to_json(self) | {"trees": self.trees, "entries": self.entries}


cdef list ways_on(list labels):
    """With these trees any word can follow in any state."""
    return [
        tree
        for label in labels
        for tree in (
            Elementary(Kind.LEFT, label, (ANCHOR,)),
            Elementary(Kind.RIGHT, label, (ANCHOR,)),
            Elementary(Kind.INITIAL, "", ((Mark.OPEN, label), ANCHOR, CLOSE)),
        )
    ]
