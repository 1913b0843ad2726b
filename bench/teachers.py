"""The raw text as the roberta-base models label it, for the students of bench/recipes.py.

Labelling is the slowest step. So the frozen models, which are ready first, begin it, and the two
that share the fine-tuned transformer go on from there. Only those give hints.
"""

from collections.abc import Iterator
from typing import Any

import gardenpath as gp
from bench.corpora import DATA, RUNS, THREADS
from bench.pretrained import roberta
from gardenpath.corpus.labelling import Labelling, shards
from gardenpath.formats import sentences_for

FROZEN_WORDS = 930_000
_SYSTEMS = {"conllu": "arc-eager", "mrg": "in-order"}


class Teachers:
    """One for each kind of tree. They share each pass through their transformer."""

    def __init__(self, *tunings: str) -> None:
        self.vectors: dict[Any, Any] = {}
        self.of_layer = {}
        for (layer, system), tuning in zip(_SYSTEMS.items(), tunings, strict=True):
            teacher = roberta(tuning, system, cached=False)
            teacher.encoder.encoder.embedding.cache = self.vectors
            folder = RUNS / "model-labelled" / teacher.system.codec.kind
            self.of_layer[layer] = Labelling(teacher, folder, THREADS)

    def trees(self, shard: list[gp.Sentence]) -> dict[str, list[Any]]:
        found = {layer: labelling.trees(shard) for layer, labelling in self.of_layer.items()}
        self.vectors.clear()
        return found


def taught(layer: str, words: int) -> dict[str, Any]:
    """Options of `train`, as `distil` gives them. All the students share the labels."""
    frozen = Teachers("frozen", "frozen")
    tuned = Teachers("thawed", "shared") if words > FROZEN_WORDS else None

    def labelled() -> Iterator[gp.Sentence]:
        for shard, before in raw_shards(words):
            yield from (tuned if before >= FROZEN_WORDS else frozen).trees(shard)[layer]

    return {"labelled": labelled(), "hints": tuned and tuned.of_layer[layer].hints}


def raw_shards(words: int) -> Iterator[tuple[list[gp.Sentence], int]]:
    """Each with the number of words before it."""
    files, before = sorted((DATA / "raw").glob("*.txt.xz")), 0
    for shard in shards([sentences_for("en", file, "paragraphs") for file in files], words):
        yield shard, before
        before += sum(map(len, shard))
