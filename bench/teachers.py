"""The raw text as the roberta-base models label it, for the students of bench/recipes.py."""

from collections.abc import Iterator
from typing import Any

import gardenpath as gp
from bench.corpora import DATA, RUNS, THREADS
from bench.pretrained import roberta
from gardenpath.corpus.labelling import Labelling, shards
from gardenpath.formats import sentences_for

_SYSTEMS = {"conllu": "arc-eager", "mrg": "in-order"}
#: The tunings of one teacher for each of those systems. Each pair has one transformer.
_PAIRS = {"frozen": ("frozen", "frozen"), "fine-tuned": ("fine-tuned", "shared")}


def labelling(tuning: str, system: str, vectors: dict[Any, Any]) -> Labelling:
    from gardenpath.training.losses import has_bfloat16

    teacher = roberta(tuning, system, cached=False)
    words = teacher.encoder.encoder.embedding
    words.cache = vectors
    if has_bfloat16(words.mean.device):  # to which the cache rounds the vectors anyway
        words.transformer.bfloat16()
    return Labelling(teacher, RUNS / "model-labelled" / teacher.system.codec.kind, THREADS)


def taught(layer: str, pair: str, words: int) -> dict[str, Any]:
    """Options of `train`, as `distil` gives them.

    Labelling is the slowest step, so one pass through the transformer gives both kinds of tree, and
    all the students share them.
    """
    vectors: dict[Any, Any] = {}
    teachers = {
        own: labelling(tuning, system, vectors)
        for (own, system), tuning in zip(_SYSTEMS.items(), _PAIRS[pair], strict=True)
    }

    def labelled() -> Iterator[gp.Sentence]:
        for shard in raw_shards(words):
            yield from {own: teacher.trees(shard) for own, teacher in teachers.items()}[layer]
            vectors.clear()

    return {"labelled": labelled(), "hints": teachers[layer].hints}


def raw_shards(words: int) -> Iterator[list[gp.Sentence]]:
    files = sorted((DATA / "raw").glob("*.txt.xz"))
    return shards([sentences_for("en", file, "paragraphs") for file in files], words)
