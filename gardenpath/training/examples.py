"""Training sentences as arrays and oracles, and their batches."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gardenpath.batching import by_length
from gardenpath.cy_ext.system import System
from gardenpath.errors import InputError, UnderivableError
from gardenpath.registry import oracle
from gardenpath.scorers.lexicon import N_FEATURES, Lexicon, count_features
from gardenpath.scorers.network import Network
from gardenpath.training.settings import Settings
from gardenpath.trees.files import Tree

NO_TAG = -100
# A small treebank gets smaller batches, so that an epoch still makes this many updates.
_FEWEST_UPDATES = 40
# What a model already knows should not be hidden for being rare in a few new sentences.
_INHERITED_COUNT = 10


@dataclass
class Batch:
    words: list[list[str]]
    features: NDArray[np.int32]  # [words, sentences, kinds]
    tags: NDArray[np.int64]  # [columns, words, sentences]
    #: Each sentence's oracle or, for a system without transitions, its brackets.
    targets: list[Any]

    @property
    def lengths(self) -> list[int]:
        return list(map(len, self.words))


def feature_counts(trees: list[Tree]) -> Counter[int]:
    return count_features(word for tree in trees for word in tree.words)


def build_lexicon(counts: Counter[int], base: Lexicon | None, most: int | None) -> Lexicon:
    """Features seen only once are left to train the rows of unseen ones."""
    frequent = [key for key, count in counts.most_common(most) if count > 1]
    return Lexicon(list(dict.fromkeys((base.keys.tolist() if base else []) + frequent)))


class Examples:
    def __init__(
        self, trees: list[Tree], network: Network, settings: Settings, inherited: int = 0
    ) -> None:
        """The first `inherited` keys of the lexicon come from a model that is being fine-tuned."""
        system, lexicon = network.system, network.lexicon
        target = partial(oracle, system) if isinstance(system, System) else system.codec.encode
        given, trees, self._targets = trees, [], []
        for tree in given:
            with suppress(UnderivableError):
                self._targets.append(target(system.codec.for_training(tree)))
                trees.append(tree)
        self.underivable = len(given) - len(trees)
        if not trees:
            raise InputError(f"{system.name} can derive none of the trees")
        self._words = [tree.words for tree in trees]
        self._lengths = network.encoder.embedding.costs(self._words)
        self._lexicon = lexicon
        self._seed = settings.seed
        self._budget = min(settings.batch_words, max(sum(self._lengths) // _FEWEST_UPDATES, 16))
        numbers = [{tag: i for i, tag in enumerate(tagset)} for tagset in system.codec.tagsets]
        self._tags = [
            np.array(
                [
                    [n.get(tag, NO_TAG) for tag in tags]
                    for n, tags in zip(numbers, columns, strict=True)
                ]
            )
            for columns in (tree.tag_columns for tree in trees)
        ]
        counts = feature_counts(trees)
        seen = np.array([0] * N_FEATURES + [counts[key] for key in lexicon.keys.tolist()])
        seen[N_FEATURES : N_FEATURES + inherited] += _INHERITED_COUNT
        self._hide = settings.feature_dropout / (settings.feature_dropout + np.maximum(seen, 1))
        self._hide[:N_FEATURES] = 0  # padding must not come to look like an unseen word

    def epoch(self, number: int) -> list[list[int]]:
        """An epoch's batches, which depend on nothing but the seed and its number."""
        random = np.random.default_rng([self._seed, number])
        order = random.permutation(len(self._words)).tolist()
        batches = list(by_length(order, self._lengths, self._budget))
        return [batches[index] for index in random.permutation(len(batches))]

    def batch(self, indices: list[int], random: np.random.Generator) -> Batch:
        words = [self._words[index] for index in indices]
        features = self._lexicon.look_up(words)
        hidden = random.random(features.shape) < self._hide[features]
        features = np.where(hidden, np.arange(N_FEATURES, dtype=np.int32), features)
        tags = np.full((len(self._tags[0]), *features.shape[:2]), NO_TAG, np.int64)
        for place, index in enumerate(indices):
            tags[:, : len(words[place]), place] = self._tags[index]
        return Batch(words, features, tags, [self._targets[index] for index in indices])
