"""The decoder of the transition systems: a search for each sentence, which a scorer runs."""

import struct
from collections import defaultdict
from typing import Any, Protocol

import numpy as np

from gardenpath import registry
from gardenpath.cy_ext.guided import GuidedSearch
from gardenpath.cy_ext.online import OnlineSearch
from gardenpath.cy_ext.sampling import SampledSearch
from gardenpath.cy_ext.search import Search, best_items
from gardenpath.cy_ext.system import System
from gardenpath.cy_ext.watched import WatchedSearch
from gardenpath.decoding.decoder import Encoded, Projected, trees_from
from gardenpath.metrics.course import Course
from gardenpath.trees.constraints import Constrained
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import MAX_WORDS, Sentence

# A saved model's calibration depends on these two.
_SAMPLES = 32
# A trained model is sure of nearly everything. Flatter samples tell its degrees of sureness apart.
_TEMPERATURE = 2.0


class StateScorer(Protocol):
    system: System
    generative: bool

    def run(self, searches: list[Any], projected: Projected) -> None:
        """Take each search as far as it can go. The i-th reads the i-th sentence of the words."""


class TransitionDecoder:
    longest = MAX_WORDS

    def __init__(self, scorer: StateScorer, beam_trained: bool = False) -> None:
        self.scorer, self.system = scorer, scorer.system
        self.generative = scorer.generative
        # Greedy search would have to guess each word's place before it saw the word.
        self.default_beam = self.system.generative_beam if self.generative else 1
        self._mode = not beam_trained, self.generative

    def decode(self, sentences: list[Sentence], encoded: Encoded, beam: int) -> list[Tree]:
        projected, tags = encoded
        items, ends = best_items(self.search(sentences, projected, beam))
        return trees_from(self.system, sentences, items, ends, tags)

    def search(self, sentences: list[Sentence], projected: Projected, beam: int) -> list[Search]:
        """Each sentence's finished search."""
        searches = [self._started(sentence, beam) for sentence in sentences]
        self.scorer.run(searches, projected)
        return searches

    def online(self, beam: int) -> OnlineSearch:
        return OnlineSearch(self.system, beam, *self._mode)

    def shares(self, trees: list[Tree], projected: Projected) -> list[list[float]]:
        """The share of sampled derivations that have each part. All have the same seed."""
        if self.generative:
            return self._shares_of_the_beam(trees, projected)
        searches = [SampledSearch(self.system, 1) for _ in trees]
        for search in searches:
            search.temperature = _TEMPERATURE
        for _ in range(_SAMPLES):
            started = [s.start(len(tree)) for s, tree in zip(searches, trees, strict=True)]
            self.scorer.run(started, projected)
            for search in searches:
                search.tally()
        return [
            [count / _SAMPLES for count in self.system.codec.support(tree, s.counts, _SAMPLES)]
            for tree, s in zip(trees, searches, strict=True)
        ]

    def _shares_of_the_beam(self, trees: list[Tree], projected: Projected) -> list[list[float]]:
        """A generative model cannot sample derivations of given words."""
        found = []
        sentences = [Sentence(tree.words) for tree in trees]
        for tree, search in zip(
            trees, self.search(sentences, projected, self.default_beam), strict=True
        ):
            scores, derivations = zip(*search.hypotheses(), strict=True)
            weights = np.exp((np.array(scores) - max(scores)) / _TEMPERATURE)
            shares: defaultdict[Any, float] = defaultdict(float)
            for weight, items in zip(weights / weights.sum(), derivations, strict=True):
                for part in self.system.codec.parts(struct.iter_unpack("3i", items)):
                    shares[part] += weight
            found.append([min(shares[part], 1.0) for part in tree.parts()])
        return found

    def courses(self, sentences: list[Sentence], projected: Projected, beam: int) -> list[Course]:
        """How each sentence's best hypothesis changed from word to word."""
        searches = [self.online(beam) for _ in sentences]
        paths = [[0] for _ in sentences]
        for word in range(max(map(len, sentences)) + 1):
            moving = [i for i, sentence in enumerate(sentences) if word <= len(sentence)]
            for i in moving:
                (searches[i].add_word if word < len(sentences[i]) else searches[i].end)()
            self.scorer.run(searches, projected)
            for i in moving:
                paths[i].append(searches[i].states()[0])
        parts, courses = self.system.codec.parts, []
        for sentence, search, best in zip(sentences, searches, paths, strict=True):
            edits = [(parts(old), parts(new)) for old, new in map(search.edits, best, best[1:])]
            courses.append(Course(sentence, search.best(), edits))
        return courses

    def watch(self, length: int, projected: Projected, beam: int) -> WatchedSearch:
        search = WatchedSearch(self.system, beam, *self._mode).start(length)
        self.scorer.run([search], projected)
        return search

    def _started(self, sentence: Sentence, beam: int) -> Search:
        is_constrained = isinstance(sentence, Constrained) and sentence.given
        if is_constrained and registry.oracle_type(self.system).takes_constraints:
            guide = registry.oracle(self.system, sentence)
            return GuidedSearch(self.system, beam, *self._mode).start_under(guide)
        return Search(self.system, beam, *self._mode).start(len(sentence.words))
