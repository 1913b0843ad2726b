"""The raw text as the roberta-base models label it, for the students of bench/recipes.py."""

from collections.abc import Iterator

import gardenpath as gp
from bench.corpora import DATA, RUNS
from bench.pretrained import roberta
from gardenpath.corpus.labelling import label, shards
from gardenpath.formats import sentences_for

TEACHERS = {"conllu": "arc-eager", "mrg": "in-order"}


def model_labelled(layer: str, words: int) -> Iterator[gp.Sentence]:
    """As `distil` does it. All the students of a teacher share its labels."""
    teacher = roberta("frozen", TEACHERS[layer], cached=False)
    folder = RUNS / "model-labelled" / teacher.system.codec.kind
    files = sorted((DATA / "raw").glob("*.txt.xz"))
    for shard in shards([sentences_for("en", file, "paragraphs") for file in files], words):
        yield from gp.read(label(teacher, shard, folder), function_tags=True)
