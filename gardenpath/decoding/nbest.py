"""The n best distinct trees of a sentence."""

import numpy as np

from gardenpath.cy_ext.search import MAX_WIDTH, Search
from gardenpath.decoding.decoder import Encoded, Tags, trees_from
from gardenpath.decoding.transitions import TransitionDecoder
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Scores, Sentence

MAX_NBEST = 1000
# Widening stops here, in hypotheses times words, which bounds its time and memory.
_MOST_WORK = 500_000


def first_width(n: int, beam: int) -> int:
    """The caller's beam if it can hold n trees. A beam of one keeps no score."""
    return beam if beam >= max(n, 2) else 4 * n


def best_trees(
    decoder: TransitionDecoder, sentences: list[Sentence], encoded: Encoded, n: int, width: int
) -> list[list[Tree]]:
    """Derivations may share a tree, so a beam that ends with too few is widened."""
    projected, tags = encoded
    found = []
    for place, search in enumerate(decoder.search(sentences, projected, width)):
        sentence, own = sentences[place], np.s_[:, place : place + 1]
        while True:
            trees, exhausted = _distinct(search, sentence, tags[own], n)
            wider = min(4 * search.width, MAX_WIDTH, _MOST_WORK // max(len(sentence), 1))
            if len(trees) == n or exhausted or wider <= search.width:
                break
            [search] = decoder.search([sentence], np.ascontiguousarray(projected[own]), wider)
        found.append(trees)
    return found


def _distinct(search: Search, sentence: Sentence, tags: Tags, n: int) -> tuple[list[Tree], bool]:
    """Each tree with the score of its best derivation, and whether the beam held all there are."""
    hypotheses = search.hypotheses()
    scored: dict[object, tuple[float, Tree]] = {}
    for score, items in hypotheses:
        if search.normalised and len(scored) == n:
            break
        ends = [len(items) // (3 * np.int32().itemsize)]
        [tree] = trees_from(search.system, [sentence], items, ends, tags)
        scored.setdefault(frozenset(tree.parts()), (score, tree))
    total = 0 if search.normalised else np.logaddexp.reduce([s for s, _ in scored.values()])
    best = list(scored.values())[:n]
    for rank, (score, tree) in enumerate(best, 1):
        tree.scores = Scores(rank, float(score - total))
    return [tree for _, tree in best], len(hypotheses) < search.word_width
