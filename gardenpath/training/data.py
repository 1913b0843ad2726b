"""The trees of a run: gold ones, model-labelled ones, and copies of both as speech."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from gardenpath.errors import InputError, UsageError
from gardenpath.metrics.roles import gold_triples
from gardenpath.training.roles import Annotated
from gardenpath.training.settings import Settings
from gardenpath.transitions.charts import AnySystem
from gardenpath.trees.files import Source, Tree, Trees, format_of, name_of, tree_entries, valid
from gardenpath.trees.lexicon_codec import LexiconCodec
from gardenpath.trees.propositions import PropBankTree
from gardenpath.trees.speech import as_speech

_HELD_OUT = 20  # without a dev set, one sentence in so many


@dataclass(frozen=True)
class TreeReader:
    skip_invalid: bool
    report: Callable[[object], None]
    options: dict[str, Any]

    def gold(self, train: Trees, dev: Trees | None) -> tuple[list[Tree], list[Tree]]:
        """The trees to train on, and those to pick the best weights by."""
        trees = list(self._read(train))
        if dev is not None:
            return trees, list(self._read(dev))
        if held_out := trees[_HELD_OUT - 1 :: _HELD_OUT]:
            del trees[_HELD_OUT - 1 :: _HELD_OUT]
            self.report(f"no dev set: holding out {len(held_out):,} sentences")
        return trees, held_out or trees

    def roles(
        self,
        system: type[AnySystem],
        train: list[Tree],
        dev: list[Tree],
        dependencies: Sequence[Source] | Source | None,
    ) -> tuple[Annotated, Annotated] | None:
        """The trees with their triples, if they have roles and the system can learn them."""
        if not (system.codec_type is LexiconCodec and isinstance(train[0], PropBankTree)):
            if dependencies:
                raise UsageError("--dependencies is for pltag, with an .srl file to train on")
            return None
        files = [dependencies] if isinstance(dependencies, str | os.PathLike) else dependencies
        heads = [tree for file in files for tree in self._read(file)] if files else None
        annotated = gold_triples(train, heads), gold_triples(dev, heads)
        if not any(triples for _, triples in annotated[0]):
            raise InputError("the training trees have no verb (a tag VB...) with an argument")
        return annotated

    def labelled(self, source: Trees, kind: str) -> list[Tree]:
        """A folder stands for the treebank files in it."""
        sources = [source]
        if isinstance(source, str | os.PathLike) and Path(source).is_dir():
            sources = [file for file in sorted(Path(source).iterdir()) if format_of(file)]
            if not sources:
                raise InputError(f"{name_of(source)}: there are no treebank files in this folder")
        trees = []
        for each in sources:
            for tree in self._read(each):
                if tree.kind != kind:
                    raise UsageError(f"the gold trees are {kind} trees, and the labelled ones not")
                trees.append(tree)
        return trees

    def _read(self, source: Trees) -> Iterator[Tree]:
        skipped: list[InputError] = []
        entries = tree_entries(source, **self.options)
        found = False
        for tree in valid(entries, skipped.append if self.skip_invalid else None):
            if tree.words:
                found = True
                yield tree
        for error in skipped:
            self.report(f"skipped {error}")
        if skipped:
            self.report(f"invalid sentences skipped: {len(skipped):,}")
        if not found:
            place = f"{name_of(source)}: " if isinstance(source, str | os.PathLike) else ""
            raise InputError(f"{place}there are no trees to train or test on")


def mixture(gold: list[Tree], labelled: list[Tree], settings: Settings) -> list[Tree]:
    """What one epoch passes over."""
    trees = gold * settings.gold_repeats + labelled
    copied = np.random.default_rng(settings.seed).random(len(trees)) < settings.speech
    copies = (as_speech(trees[index]) for index in np.flatnonzero(copied))
    return trees + [copy for copy in copies if copy]


def fingerprint(trees: list[Tree]) -> str:
    return hashlib.sha256(json.dumps([tree.to_dict() for tree in trees]).encode()).hexdigest()
