"""Has the fine-tuned roberta-base models label the raw text: python -m bench.teachers"""

from collections.abc import Iterator
from pathlib import Path

import gardenpath as gp
from bench.corpora import DATA, RUNS
from bench.pretrained import roberta
from gardenpath.corpus.labelling import label, shards
from gardenpath.formats import sentences_for

TEACHERS = {"dependency": "arc-eager", "phrase": "in-order"}


def raw_shards() -> Iterator[list[gp.Sentence]]:
    files = sorted((DATA / "raw").glob("*.txt.xz"))
    return shards([sentences_for("en", file, "paragraphs") for file in files], None)


def model_labelled(kind: str) -> Path:
    """The folder of the teacher's trees, which all the students share."""
    folder = RUNS / "model-labelled" / kind
    if not (folder / "finished").exists():
        teacher = roberta("fine-tuned", TEACHERS[kind])
        for shard in raw_shards():
            label(teacher, shard, folder)
        (folder / "finished").touch()
    return folder


if __name__ == "__main__":
    for kind in TEACHERS:
        print(model_labelled(kind))
