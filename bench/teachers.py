"""The raw text as the roberta-base models label it, for the students of bench/recipes.py."""

from collections.abc import Iterator
from typing import Any

import gardenpath as gp
from bench.corpora import DATA, RUNS, THREADS
from bench.pretrained import SYSTEMS, roberta
from gardenpath.corpus.labelling import Labelling, shards
from gardenpath.formats import sentences_for


def labelling(tuning: str, layer: str) -> Labelling:
    from gardenpath.training.losses import has_bfloat16

    teacher = roberta(tuning, SYSTEMS[layer], cached=False)
    transformer = teacher.encoder.encoder.embedding.transformer
    if has_bfloat16(transformer.device):  # much faster, and it was trained so
        transformer.bfloat16()
    return Labelling(teacher, RUNS / "model-labelled" / teacher.system.codec.kind, THREADS)


def taught(layer: str, turns: dict[str, int]) -> dict[str, Any]:
    """Options of `train`, as `distil` gives them. All the students share the labels.

    Each tuning in `turns` labels the text up to so many words, and the last gives the hints.
    """
    teachers = {tuning: labelling(tuning, layer) for tuning in turns}

    def labelled() -> Iterator[gp.Sentence]:
        before = 0
        for shard in raw_shards(max(turns.values())):
            yield from next(teachers[t] for t in turns if before < turns[t]).trees(shard)
            before += sum(map(len, shard))

    return {"labelled": labelled(), "hints": [*teachers.values()][-1].hints}


def raw_shards(words: int) -> Iterator[list[gp.Sentence]]:
    files = sorted((DATA / "raw").glob("*.txt.xz"))
    return shards([sentences_for("en", file, "paragraphs") for file in files], words)
